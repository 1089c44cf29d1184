from games.models import Match


def new_match(client, **fields):
    response = client.post("/matches/new/", {"seats": 2} | fields)
    return Match.objects.get(code=response.url.split("/")[-2])


def press(client, match, button, **fields):
    response = client.post(f"/matches/{match.code}/{button}/", fields)
    match.refresh_from_db()
    return response


def line_up(match):
    return {seat.number: seat.name for seat in match.seats.all()}
