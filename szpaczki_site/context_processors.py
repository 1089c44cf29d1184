from django.http import HttpRequest

from . import static_files


def release(request: HttpRequest) -> dict[str, str]:
    return {"site_version": static_files.version()}
