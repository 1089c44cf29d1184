"""What runs in the event loop: sockets, bots and clocks. Internal."""
