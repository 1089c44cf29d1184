"""Every read, with who may see what. Internal."""
