"""Records going out and coming in."""

import io
import json
import zipfile
from collections.abc import AsyncIterator
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from games.engine.record_file import MAX_RECORD_BYTES
from games.forms import UploadForm
from games.refusals import Refusal
from games.selectors.access import watchable_match
from games.selectors.records import account_data, matches_of, record_text
from games.services.records import import_record
from players.access import PlayerRequest, adults_only, own_child
from players.models import Player


@login_required
@never_cache
def record(request: PlayerRequest, code: str) -> HttpResponse:
    match = watchable_match(code, request.user)
    name = content_disposition_header(as_attachment=False, filename=f"szpaczki-{code}.json")
    return HttpResponse(
        record_text(match), content_type="application/json", headers={"Content-Disposition": name}
    )


@login_required
@never_cache
def archive(request: PlayerRequest, child_id: int | None = None) -> StreamingHttpResponse:
    """All of a player's data as a ZIP file: the account, and each match as a record."""
    player = request.user if child_id is None else own_child(request, child_id)
    name = content_disposition_header(as_attachment=True, filename="szpaczki.zip")
    # Django would gzip each chunk apart, and browsers stop reading after the first.
    headers = {"Content-Disposition": name, "Content-Encoding": "identity"}
    return StreamingHttpResponse(_zipped(player), content_type="application/zip", headers=headers)


class _Pipe(io.RawIOBase):
    """Takes what ``zipfile`` writes, until it is sent."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)

    def drain(self) -> bytes:
        data, self.unsent = bytes(self.unsent), bytearray()
        return data


async def _zipped(player: Player) -> AsyncIterator[bytes]:
    # Asynchronous, because under ASGI Django would gather a plain iterator in memory first.
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as bundle:
        account = await sync_to_async(account_data)(player)
        text = json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        bundle.writestr("account.json", text)
        async for match in matches_of(player).aiterator(chunk_size=50):
            name = f"matches/{match.started_at:%Y-%m-%d}-{match.code}.json"
            bundle.writestr(name, await sync_to_async(record_text)(match))
            yield pipe.drain()
    yield pipe.drain()


@adults_only
def upload(request: PlayerRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return redirect("replay", import_record(form.cleaned_data["file"], request.user).code)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    uploads = matches_of(request.user).filter(imported=True).reverse().prefetch_related("seats")
    context = {"form": form, "uploads": uploads, "size": f"{MAX_RECORD_BYTES >> 10} KB"}
    return render(request, "games/upload.html", context)
