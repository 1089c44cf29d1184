import io
import json
import re
import zipfile
from datetime import timedelta
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.db.models import F
from django.utils.timezone import localdate

from games.bots.greed import greed
from games.live.state_message import shared_state
from games.models import DailyDeal, DayTally, Match
from games.records.exports import record_text
from games.records.imports import checked_record, import_record
from games.results.history import RESULTS
from games.table.audit import differences
from games.table.load import read_table
from tests.support.in_process import Closed
from tests.support.matches import logged_in, play_on, player, resign
from tests.support.people import PASSWORD


def begin(who):
    return Match.objects.get(code=logged_in(who).post("/daily/").url.split("/")[-2])


def played_out(who, **how):
    play_on(match := begin(who), until=("finished", "abandoned"), **how)
    return match


def statuses(who, match):
    pages = ("", "replay/", "record.json", "review/", "sheets/1/")
    return {logged_in(who).get(match.get_absolute_url() + page).status_code for page in pages}


def results(who):
    return logged_in(who).get(f"/daily/{localdate()}/").context


def test_the_same_plays_get_the_same_cards_and_answers_in_one_deal(local):
    deals = []
    for name in ("Ola", "Jan"):
        match = begin(name)
        socket = local.sit(name, match.code)
        assert socket.until()["seat"] == 0
        assert socket.refusal(type="hint", version=socket.state["version"]) == "not_allowed"
        for _ in range(24):
            socket.play()
        socket.until(lambda state: state["status"] in ("finished", "abandoned"))
        assert (begin(name), match.deals.count(), differences(match.pk)) == (match, 1, [])
        deals.append(read_table(match.code).deal)
    assert deals[0] == deals[1]
    with pytest.raises(Closed):
        local.sit("Ewa", match.code)
    assert local.sit("Ola", match.code).until()["seat"] is None


def test_a_draw_ends_it_too(db):
    matches = (played_out(f"Kos {n}", choose=Random(n).choice) for n in range(50))
    drawn = next(match for match in matches if len(set(match.totals)) == 1)
    assert (drawn.status, drawn.deals.count(), differences(drawn.pk)) == ("finished", 1, [])
    assert [seat.place for seat in drawn.seats.all()] == [1, 1]
    state = json.loads(shared_state(read_table(drawn.code), "en"))
    assert (state["status"], state["drawn"], state["winner"]) == ("abandoned", True, None)
    own = logged_in(drawn.host)
    record = own.get(f"/matches/{drawn.code}/record.json")
    assert {"ended": "abandoned", "drawn": True, "winner": None}.items() <= record.json().items()
    copy = import_record(checked_record(record.content))
    assert (json.loads(record_text(copy)), differences(copy.pk)) == (record.json(), [])
    listed = [word for word in RESULTS if drawn.code in own.get("/history/", {"result": word}).text]
    assert listed == ["drawn"]
    assert "abandoned" not in DayTally.objects.get().counts["matches"]
    replay = logged_in(drawn.host).get(f"/matches/{drawn.code}/replay/").text
    assert "A draw" in replay and "was abandoned" not in replay


def test_nothing_shows_it_to_someone_who_has_not_played_theirs_out(db):
    match, admin = played_out("Ola"), player("Admin", is_staff=True, is_superuser=True)
    deal_page = f"/admin/games/deal/{match.deals.get().pk}/change/"
    play_on(begin("Jan"), 10)
    resign(begin("Iga"), "Iga")
    for who in ("Ewa", "Jan", "Iga", admin):
        assert statuses(who, match) == {403}
    assert logged_in(admin).get(deal_page).status_code == 403
    played_out(admin)
    assert statuses(admin, match) == statuses("Ola", match) == {200}
    assert logged_in(admin).get(deal_page).status_code == 200


def test_a_deal_begun_before_midnight_is_finished_after_it_and_stays_secret_until_then(db):
    match, late = played_out("Ola"), begin("Jan")
    DailyDeal.objects.update(day=F("day") - timedelta(days=1))
    assert (statuses("Ewa", match), statuses("Jan", match)) == ({200}, {403})
    assert begin("Ola").daily.deck != match.daily.deck
    play_on(late, until=("finished", "abandoned"))
    yesterday = logged_in("Jan").get(f"/daily/{localdate() - timedelta(1)}/")
    assert len(yesterday.context["everyone"]) == 2


def test_a_childs_archive_does_not_give_it_to_the_parent(committed):
    async def whole(response):
        return b"".join([chunk async for chunk in response])

    child = player("Staś", parent=player("Mama"))
    played_out(child)
    counts = []
    for _ in range(2):
        response = logged_in("Mama").get(f"/accounts/family/{child.pk}/data.zip")
        counts.append(len(zipfile.ZipFile(io.BytesIO(async_to_sync(whole)(response))).namelist()))
        played_out("Mama")
    assert counts == [1, 2]


def listed(page):
    return {each.username for each, _points in page["everyone"]}


def family(page):
    members = dict(page["month"].families()).get("Our family", ())
    return {member.person.username: member.points for member in members}


def test_a_guest_is_listed_once_signed_up_and_a_child_only_for_their_family(db):
    guest, child = player("Clever Fox", is_guest=True), player("Staś", parent=player("Mama"))
    points = {str(who): played_out(who).totals[0] for who in (guest, child, "Mama", "Ola")}
    assert listed(results("Ola")) == listed(results("Mama")) == {"Mama", "Ola"}
    assert family(results("Ola")) == {}
    assert family(results("Mama")) == {name: points[name] for name in ("Mama", "Staś")}
    passwords = dict.fromkeys(("password1", "password2"), PASSWORD)
    logged_in(guest).post("/accounts/signup/", {"username": "Lis", **passwords})
    assert listed(results("Ola")) == {"Mama", "Ola", "Lis"}


def test_a_link_to_the_results_offers_the_deal_and_tells_no_points(db, client):
    child, address = player("Staś", parent=player("Mama")), f"/daily/{localdate()}/"
    played_out(child, choose=lambda moves: max(moves, key=greed))
    page = logged_in("Mama").get(address)
    assert "Play now" in page.text and 'aria-label="played"' in page.text
    assert family(page.context) == {"Mama": 0, "Staś": 0}
    assert logged_in("Mama").post(address).url == begin("Mama").get_absolute_url()
    assert "Play as a guest" in client.get(address, follow=True).text


def test_a_past_day_is_played_once_marked_late_and_never_ranked(db):
    on_time = played_out(player("Staś", parent=player("Mama")))
    played_out("Ola")
    DailyDeal.objects.update(day=(day := localdate() - timedelta(1)))
    client, address = logged_in("Mama"), f"/daily/{day}/"
    assert "will be marked as late" in client.get(address).text
    assert client.post(address).url == client.post(address).url
    play_on(late := player("Mama").hosted_matches.get(), until=("finished", "abandoned"))
    assert late.deals.get().deck == on_time.deals.get().deck
    page = client.get(address)
    assert "(played late)" in page.text
    assert (listed(page.context), family(page.context)["Mama"]) == ({"Ola"}, 0)
    days = [each for week in page.context["month"].weeks() for each in week if each]
    assert [(each.date, each.match) for each in days if each.match] == [(day, late)]


@pytest.mark.parametrize("days_ago", [-1, 367, 700_000])
def test_no_deal_is_made_for_a_day_to_come_or_long_gone(db, days_ago):
    address = f"/daily/{localdate() - timedelta(days_ago)}/"
    assert logged_in("Ola").post(address).status_code == 404
    assert not DailyDeal.objects.exists()


def test_the_hub_and_the_shared_line_say_how_it_went_and_name_no_card(db):
    assert "The same cards for all" in logged_in("Ola").get("/learning/").text
    own, rivals = played_out("Ola").totals
    assert f"Done: {own} : {rivals}" in logged_in("Ola").get("/learning/").text
    page = logged_in("Ola").get("/daily/", follow=True).text
    stars, link = "★" * own + "☆" * (4 - own), f"http://testserver/daily/{localdate()}/"
    assert re.search(f'value="Szpaczki \\d+ \\w+ {stars} {own}:{rivals} {link}"', page)


def test_the_result_names_the_first_move_that_differs_from_the_owls(db):
    match = played_out("Ola")
    parting, owls = results("Ola")["parting"], DailyDeal.objects.get().owls_plays.split()
    own = [str(move) for move in read_table(match.code).deal.moves]
    assert own[: parting.plays_before] == owls[: parting.plays_before]
    assert (str(parting.own), str(parting.owls)) == (
        own[parting.plays_before],
        owls[parting.plays_before],
    )
    assert parting.own != parting.owls and parting.plays_before % 2 == 0
