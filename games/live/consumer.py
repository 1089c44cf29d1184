"""One socket: it turns a player's messages into acts, and shows the room's state."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.table.absence import BeHere, Claim, Resign, StandIn, TakeNote
from games.table.batches import DATABASE_TROUBLE
from games.table.decide import Act
from games.table.pauses import AgreeToWait, Pause, Resume
from games.table.plays import PlayCard, Ready, TakeHint
from games.table.reactions import React, SeeReactions
from games.table.refusals import NotSeated, Refusal, Stale, Unsaved
from games.table.state import Table
from games.table.wording import translate
from players.logins import LoginChanged

from . import handshake, rooms
from .background import spawn
from .database import in_database
from .jobs import ask_again
from .messages import Allowance, Message, parse_message
from .reaction_feed import ReactionFeed
from .runtime import runtime
from .state_message import encode, whole_state
from .visits import Handshake, set_in_view

logger = logging.getLogger(__name__)

# Hints, pauses and the like cost the server far more than a play does.
RARE_ACT_COST = 9
_RARE_ACTS: dict[str, Callable[[int], Act]] = {
    "pause": Pause,
    "resume": Resume,
    "resign": Resign,
    "stand_in": StandIn,
    "wait": AgreeToWait,
    "here": BeHere,
    "noted": TakeNote,
}


class MatchConsumer(AsyncWebsocketConsumer):
    room: rooms.Room
    visit_id: int | None = None
    shown: str | None = None
    cleared_for: object = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.runtime, self.scope, self.next_event, self.base_send = runtime(), scope, receive, send
        # Entered before the match is read, so that no change can slip by in between.
        with self.runtime.rooms.entered(scope["url_route"]["kwargs"]["code"]) as self.room:
            try:
                # Channels' own loop would start a task, and visit a thread, for every message.
                with suppress(StopConsumer):
                    while event := await receive():
                        await getattr(self, get_handler_name(event))(event)
            finally:
                self.room.watchers.discard(self)
                if self.visit_id:
                    self.runtime.departures.append(self.visit_id)
                    if not self.table.started_at:
                        # At once, or a newcomer could be paired with someone who has gone.
                        self.runtime.room_left.set()

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        try:
            if session_key and handshake.is_from_our_page(self.scope):
                await self.admit(session_key)
                return
        except Refusal as refusal:
            # A refused handshake cannot say why, and this refusal the player can put right.
            if refusal.code == "rate_limited":
                self.language = handshake.language_of(self.scope)
                await self.accept()
                await self.refuse(refusal)
                await self.close(rooms.TOO_MANY_SOCKETS)
                return
        except (IntegrityError, *DATABASE_TROUBLE) as error:
            logger.warning("a socket was turned away: %s", type(error).__name__)
        await self.close()

    async def admit(self, session_key: str) -> None:
        room = self.room
        async with handshake.watching_for_close(self.next_event) as is_closed:
            await self.runtime.heartbeat.first.wait()
            # Only a table with visitors is told when one of its players changes.
            kept = room.table if room.watchers else None
            self.in_view = not handshake.is_unseen(self.scope)
            waiting = Handshake(room.code, session_key, kept, is_closed, self.in_view)
            admission = await self.runtime.admissions.submit(waiting)
            self.visit_id, table, language, self.login = admission
        self.language = language or handshake.language_of(self.scope)
        self.allowance = self.runtime.allowances.setdefault(self.login.player_id, Allowance())
        self.reactions = ReactionFeed(table, self.login.player_id)
        room.update(table)
        await self.accept()
        room.watchers.add(self)
        self.note_sighting()
        await self.show()

    async def dismiss(self, code: int) -> None:
        if self in self.room.watchers:
            self.room.watchers.remove(self)
            await self.close(code)

    @property
    def table(self) -> Table:
        assert self.room.table
        return self.room.table

    @property
    def plays(self) -> bool:
        return bool(self.table.seats_of(self.login.player_id))

    def note_sighting(self) -> None:
        """The socket is alive, so whoever has it in view has seen all that has happened."""
        if self.in_view:
            self.runtime.sightings[self.login.player_id, self.table.pk] = timezone.now()

    async def show(self) -> None:
        if self.table.damaged:
            await self.dismiss(rooms.SHUT_OUT)
            return
        # A spectator is shown no new company until the rule has been asked about it.
        while not self.plays and (company := self.table.company) != self.cleared_for:
            try:
                await ask_again([self])
            except DATABASE_TROUBLE:
                await self.dismiss(rooms.TRY_AGAIN)
                return
            self.cleared_for = company
        shared = self.room.state_in(self.language)
        if shared is not self.shown and self in self.room.watchers:
            self.shown = shared
            await self.say(whole_state(shared, self.table, self.login.player_id))
        if self.in_view and self.shown is shared and self.reactions.is_behind(self.table):
            # Apart, since it asks the database, and the next watcher is waiting for their state.
            spawn(self.show_reactions(), "showing reactions")

    async def show_reactions(self) -> None:
        for message in await self.reactions.take(self.table):
            await self.say(message)
        if self in self.room.watchers and self.plays:
            with suppress(Refusal):
                await self.act(SeeReactions(self.login.player_id, self.reactions.serial))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in self.room.watchers:
            return
        self.note_sighting()
        try:
            self.allowance.spend()
            await self.answer(parse_message(text_data))
        except Refusal as refusal:
            await self.refuse(refusal)
        except DATABASE_TROUBLE as error:
            cause = str(error).partition("\n")[0]
            logger.warning("match %s: database unavailable: %s", self.table.pk, cause)
            await self.refuse(Unsaved())

    async def answer(self, message: Message) -> None:
        if message.type == "ping":
            await self.show()
            await self.say(encode({"type": "pong", "version": self.table.version}))
            return
        if message.type == "view":
            await self.come_into_view(message.in_view)
            return
        player_id = self.login.player_id
        may_act = self.table.sheets_of(player_id) if message.type == "ready" else self.plays
        if not may_act:
            raise NotSeated
        if message.version > self.table.version:
            # The client may have heard the news through another process before we did.
            await self.room.reload_if_behind()
        match message.type:
            case "play":
                assert message.move
                play = PlayCard(player_id, message.version, message.move)
                # A wrong move is refused here, even while the database is away.
                play.outcome(self.table)
                await self.act(play)
            case "ready":
                await self.act(Ready(player_id, message.deal))
            case "hint":
                await self.hint(TakeHint(player_id, message.version))
            case "react":
                self.allowance.spend(RARE_ACT_COST)
                await self.act(React(player_id, message.reaction, settings.RATE_LIMITS))
            case "claim":
                self.allowance.spend(RARE_ACT_COST)
                await self.act(Claim(player_id, message.claim))
            case _:
                self.allowance.spend(RARE_ACT_COST)
                await self.act(_RARE_ACTS[message.type](player_id))

    async def come_into_view(self, in_view: bool) -> None:
        if self.visit_id and in_view != self.in_view:
            self.allowance.spend(RARE_ACT_COST)
            await in_database(set_in_view, self.visit_id, self.login.session_key, in_view)
            self.in_view = in_view
            self.note_sighting()
            await self.show()

    async def act(self, act: Act) -> None:
        while self in self.room.watchers:
            with suppress(LoginChanged):
                await self.runtime.acts.submit(self.table, act, self.login)
                return
            await ask_again([self])

    async def hint(self, asked: TakeHint) -> None:
        self.allowance.spend(RARE_ACT_COST)
        view = asked.view(self.table)
        if not (advice := await self.runtime.workers.hint(view, seed=asked.version)):
            raise Refusal(_("The owl is busy. Ask again in a moment."), "unavailable")
        await self.act(asked)
        if self not in self.room.watchers:
            return
        with translation.override(self.language):
            reason = translate(advice.reason.template, advice.reason.details)
        hint = {"version": asked.version, "move": str(advice.move), "reason": reason}
        await self.say(encode({"type": "hint", **hint}))

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            message = str(refusal)
        await self.say(encode({"type": "error", "code": refusal.code, "message": message}))
        if refusal.code == "rate_limited":
            # So that refusing a flood takes only a small share of the process.
            await asyncio.sleep(0.001)
        if isinstance(refusal, Stale):
            self.shown = None
            with suppress(*DATABASE_TROUBLE):
                await self.room.reload_if_behind()
            await self.show()

    async def say(self, text: str) -> None:
        # A socket may be half closed before we hear of it, which must not stop a broadcast.
        with suppress(Disconnected):
            await self.send(text)
