def sit_down(people, **options):
    code = people[0].new_match(**options)
    people[1].join(code)
    return code, [someone.sit(code) for someone in people]


def play_one(sockets):
    """One more play, tried again for as long as the server says that it could not save it."""
    version = max(socket.until()["version"] for socket in sockets)
    plays = max(s.until(lambda state: state["version"] >= version)["plays"] for s in sockets)
    mover = next(socket for socket in sockets if socket.state["legal"])
    while mover.state["plays"] == plays:
        mover.send(type="play", version=mover.state["version"], move=mover.state["legal"][0])
        while (answer := mover.receive()).get("plays") == plays:
            pass
        assert answer.get("code") in (None, "unavailable", "stale")
    for socket in sockets:
        socket.until(plays=plays + 1)
