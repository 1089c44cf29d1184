"""One socket: it passes a player's messages to the services, and shows the room's state."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import IntegrityError
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.refusals import NotSeated, Refusal, Stale
from games.selectors.access import may_watch
from games.services import absence, deals, hints, plays, visits
from games.snapshot import Snapshot
from games.wording import translate
from players.logins import Login, open_login
from players.models import Player

from . import handshake, rooms
from .background import DATABASE_TROUBLE
from .database import in_database
from .messages import Allowance, Message, parse_message
from .runtime import runtime
from .state import own_state

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Hints, pauses and the like cost the server far more than a play does.
RARE_ACT_COST = 9
_SIMPLE_ACTS = {
    "pause": absence.pause,
    "resume": absence.resume,
    "resign": absence.resign,
    "stand_in": absence.stand_in,
}


class LoggedOut(Exception):
    pass


class MatchConsumer(AsyncWebsocketConsumer):
    room: rooms.Room
    visit_id: int | None = None
    shown: object = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task, and a trip to its database thread, for each frame."""
        self.scope, self.base_receive, self.base_send = scope, receive, send
        self.runtime = runtime()
        code = scope["url_route"]["kwargs"]["code"]
        # Entered before the match is read, so that no change can slip by in between.
        with suppress(StopConsumer), self.runtime.rooms.entered(code) as self.room:
            try:
                while (event := await receive())["type"] != "websocket.disconnect":
                    await getattr(self, get_handler_name(event))(event)
                    # Neither await need yield, and a flood must not keep the loop to itself.
                    await asyncio.sleep(0)
            finally:
                self.room.watchers.discard(self)
                if self.visit_id:
                    self.runtime.departures.append(self.visit_id)

    async def connect(self) -> None:
        try:
            session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
            welcome = session_key and handshake.is_from_our_page(self.scope)
            async with handshake.queue_at(self.runtime.door, self.base_receive):
                if welcome and (opened := await in_database(open_login, session_key)):
                    await self.admit(*opened)
                    return
        except Refusal as refusal:
            # A refused handshake cannot say why, and this refusal the player can put right.
            if refusal.code == "rate_limited":
                await self.accept()
                await self.refuse(refusal)
                await self.close(rooms.TOO_MANY_SOCKETS)
                return
        except (IntegrityError, *DATABASE_TROUBLE) as error:
            logger.warning("a socket was turned away: %s", type(error).__name__)
        await self.close()

    async def admit(self, player: Player, login: Login) -> None:
        self.player, self.login = player, login
        self.language = handshake.language_of(self.scope, self.player)
        self.allowance = self.runtime.allowances.setdefault(player.pk, Allowance())
        await self.runtime.registered.wait()
        # Only a table with visitors is told when one of its players changes.
        earlier = self.room.snapshot if self.room.watchers else None
        self.visit_id, snapshot = await in_database(
            visits.arrive, self.room.code, self.player, self.runtime.server_id, earlier
        )
        self.room.update(snapshot)
        await self.accept()
        self.room.watchers.add(self)
        await self.show()

    async def dismiss(self, code: int) -> None:
        if self in self.room.watchers:
            self.room.watchers.remove(self)
            await self.close(code)

    @property
    def snapshot(self) -> Snapshot:
        assert self.room.snapshot
        return self.room.snapshot

    async def show(self) -> None:
        shared = self.room.state_in(self.language)
        if shared is self.shown or self not in self.room.watchers:
            return
        if not may_watch(self.snapshot.people, self.player):
            await self.dismiss(rooms.SHUT_OUT)
            return
        self.shown = shared
        await self.say(shared | own_state(self.snapshot, self.player.pk))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in self.room.watchers:
            return
        try:
            self.allowance.spend()
            await self.answer(parse_message(text_data))
        except Refusal as refusal:
            await self.refuse(refusal)
        except LoggedOut:
            await self.dismiss(rooms.LOGGED_OUT)
        except DATABASE_TROUBLE as error:
            logger.warning("match %s: database unavailable: %s", self.snapshot.match.pk, error)
            message = _("The server could not save that just now. Please try again.")
            await self.refuse(Refusal(message, "unavailable"))

    async def answer(self, message: Message) -> None:
        if message.type == "ping":
            await self.show()
            await self.say({"type": "pong", "version": self.snapshot.match.version})
            return
        if not self.snapshot.seat_of(self.player.pk):
            raise NotSeated
        if message.version > self.snapshot.match.version:
            # The client may have heard the news through another process before we did.
            await self.room.reload_if_behind()
        match, player_id = self.snapshot.match, self.player.pk
        match message.type:
            case "play":
                await self.act(plays.play, self.snapshot, player_id, message.version, message.move)
            case "ready":
                await self.act(deals.ready, self.snapshot, player_id, message.deal)
            case "hint":
                await self.hint(message.version)
            case _:
                self.allowance.spend(RARE_ACT_COST)
                await self.act(_SIMPLE_ACTS[message.type], match.pk, player_id)

    async def act(self, service: Callable[..., T], *args: Any) -> T:
        def as_logged_in_player() -> T:
            if not self.login.holds():
                raise LoggedOut
            return service(*args)

        return await in_database(as_logged_in_player)

    async def hint(self, version: int) -> None:
        self.allowance.spend(RARE_ACT_COST)
        view = hints.view_for_hint(self.snapshot, self.player.pk, version)
        if not (advice := await self.runtime.thinkers.hint(view, seed=version)):
            raise Refusal(_("The owl is busy. Ask again in a moment."), "unavailable")
        await self.act(hints.mark_hinted, self.snapshot.match.pk, version)
        with translation.override(self.language):
            reason = translate(advice.reason.template, advice.reason.details)
        await self.say(
            {"type": "hint", "version": version, "move": str(advice.move), "reason": reason}
        )

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            message = str(refusal)
        await self.say({"type": "error", "code": refusal.code, "message": message})
        if refusal.code == "rate_limited":
            # So that refusing a flood takes only a small share of the process.
            await asyncio.sleep(0.001)
        if isinstance(refusal, Stale):
            self.shown = None
            with suppress(*DATABASE_TROUBLE):
                await self.room.reload_if_behind()
            await self.show()

    async def say(self, message: dict[str, Any]) -> None:
        # A socket may be half closed before we hear of it, which must not stop a broadcast.
        with suppress(Disconnected):
            await self.send(json.dumps(message, separators=(",", ":")))
