from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from .services.tables import on_player_saved

        post_save.connect(on_player_saved, settings.AUTH_USER_MODEL)
