from . import learning, playing, replays, results

urlpatterns = playing.urlpatterns + replays.urlpatterns + results.urlpatterns + learning.urlpatterns
