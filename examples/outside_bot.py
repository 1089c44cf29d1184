"""Plays a match as an outside program would: it logs in by the form, then talks over the socket.

    pip install httpx websockets
    python examples/outside_bot.py http://127.0.0.1:8000 NAME PASSWORD [CODE]

With a match's code it joins that match. Without one, it challenges the sparrow.
"""

import json
import sys

import httpx
from websockets.sync.client import connect


def post(http: httpx.Client, path: str, **fields: str) -> str:
    """Submits a form, and returns where it leads."""
    http.get("/accounts/login/")
    response = http.post(path, data={"csrfmiddlewaretoken": http.cookies["csrftoken"], **fields})
    if not response.is_redirect:
        sys.exit(f"{path} was refused")
    return response.headers["Location"]


def choose(legal: list[str]) -> str:
    """Takes as many cards as it can. Put your own idea here."""
    return max(legal, key=len)


def main(site: str, name: str, password: str, code: str = "") -> None:
    with httpx.Client(base_url=site, headers={"Origin": site}) as http:
        post(http, "/accounts/login/", username=name, password=password)
        if code:
            page = post(http, f"/matches/{code}/join/")
        else:
            page = post(http, "/matches/new/", seats="2", bots="sparrow")
        headers = {"Origin": site, "Cookie": f"sessionid={http.cookies['sessionid']}"}

    with connect(f"{site.replace('http', 'ws', 1)}/ws{page}", additional_headers=headers) as socket:
        for frame in socket:
            state = json.loads(frame)
            if state["type"] != "state":
                continue
            if state["status"] in ("finished", "abandoned"):
                print(f"Final score: {state['totals']}. Replay: {site}{page}replay/")
                return
            if state["legal"]:
                move = choose(state["legal"])
                socket.send(json.dumps({"type": "play", "version": state["version"], "move": move}))
            elif state["status"] == "deal_over":
                socket.send(json.dumps({"type": "ready", "deal": state["deal"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
