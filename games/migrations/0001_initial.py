import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.matches


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("chick", "Chick"),
                            ("sparrow", "Sparrow"),
                            ("starling", "Starling"),
                            ("owl", "Owl"),
                        ],
                        max_length=20,
                        verbose_name="bot",
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=150)),
                ("stand_in", models.BooleanField(default=False)),
                ("resigned", models.BooleanField(default=False, verbose_name="resigned")),
                ("ready_after", models.PositiveSmallIntegerField(default=0)),
                ("left_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Server",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="DayTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("with_bots", models.BooleanField()),
                ("counts", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "with_bots"), name="day_tallied_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.matches.new_code,
                        max_length=16,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting for players"),
                            ("playing", "in play"),
                            ("deal_over", "between deals"),
                            ("paused", "paused"),
                            ("finished", "finished"),
                            ("abandoned", "abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("attendance", models.PositiveIntegerField(default=0)),
                ("seat_count", models.PositiveSmallIntegerField(verbose_name="players")),
                (
                    "target",
                    models.PositiveSmallIntegerField(default=11, verbose_name="points to win"),
                ),
                ("must_capture", models.BooleanField(default=False, verbose_name="must capture")),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="seconds for a move"
                    ),
                ),
                ("hints_allowed", models.BooleanField(default=False, verbose_name="hints allowed")),
                ("hinted", models.BooleanField(default=False, verbose_name="hints used")),
                (
                    "listed",
                    models.BooleanField(default=False, verbose_name="listed among the open tables"),
                ),
                ("reserved", models.BooleanField(default=False)),
                ("imported", models.BooleanField(default=False, verbose_name="imported")),
                ("rematch_code", models.CharField(blank=True, max_length=16)),
                ("totals", models.JSONField(verbose_name="score")),
                (
                    "winner",
                    models.PositiveSmallIntegerField(null=True, verbose_name="winning seat"),
                ),
                ("resigned_seat", models.PositiveSmallIntegerField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("paused_with", models.DurationField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_matches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="deal")),
                ("dealer", models.PositiveSmallIntegerField(verbose_name="dealer")),
                ("deck", models.CharField(editable=False, max_length=156)),
                ("totals_before", models.JSONField()),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                ("finished_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
            ],
            options={
                "verbose_name": "deal",
                "verbose_name_plural": "deals",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("granted", models.BooleanField(default=False)),
                (
                    "child",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("notation", models.CharField(max_length=156, verbose_name="move")),
                (
                    "made_by",
                    models.CharField(
                        choices=[
                            ("player", "the player"),
                            ("bot", "a bot"),
                            ("stand_in", "a bot standing in"),
                            ("clock", "the clock"),
                        ],
                        default="player",
                        max_length=10,
                        verbose_name="made by",
                    ),
                ),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plays",
                        to="games.deal",
                    ),
                ),
            ],
            options={
                "verbose_name": "play",
                "verbose_name_plural": "plays",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField()),
                ("change", models.IntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="DealScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cards", models.PositiveSmallIntegerField(verbose_name="cards")),
                ("clubs", models.PositiveSmallIntegerField(verbose_name="clubs")),
                ("ten_of_diamonds", models.BooleanField(verbose_name="Ten of diamonds")),
                ("two_of_clubs", models.BooleanField(verbose_name="Two of clubs")),
                ("most_clubs", models.BooleanField(verbose_name="Most clubs")),
                ("most_cards", models.BooleanField(verbose_name="Most cards")),
                ("points", models.PositiveSmallIntegerField(verbose_name="points")),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="games.deal",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="games.seat",
                        verbose_name="seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "score",
                "verbose_name_plural": "scores",
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                (
                    "free_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
                ("result", models.JSONField(null=True)),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("play_number", models.PositiveSmallIntegerField(verbose_name="play")),
                ("seat", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sum", "sum"),
                            ("pair", "pair"),
                            ("sweep", "Jack’s sweep"),
                            ("leftovers", "leftovers"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("cards", models.CharField(max_length=156, verbose_name="cards")),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tricks",
                        to="games.deal",
                    ),
                ),
            ],
            options={
                "verbose_name": "trick",
                "verbose_name_plural": "tricks",
                "ordering": ["play_number", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "server",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="games.server",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["ended_at"], name="match_ended"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat_count__range", (2, 4))), name="match_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("target__range", (1, 51))), name="match_target"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "status__in",
                        ["waiting", "playing", "deal_over", "paused", "finished", "abandoned"],
                    )
                ),
                name="match_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status", "finished"),
                        ("winner__isnull", False),
                        ("winner__lt", models.F("seat_count")),
                    ),
                    models.Q(models.Q(("status", "finished"), _negated=True), ("winner", None)),
                    _connector="OR",
                ),
                name="match_won_when_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="invited_once"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="deal_dealt_once"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("match",),
                name="deal_one_in_progress",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(("dealer__lt", 4), ("number__gte", 1)), name="deal_numbers"
            ),
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.UniqueConstraint(fields=("match", "child"), name="approved_once"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(fields=("deal", "number"), name="play_made_once"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 48)), ("seat__lt", 4)), name="play_numbers"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("account", "number"), name="rating_in_sequence"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="seat_taken_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="seat_one_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__lt", 4)), name="seat_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("label", "")),
                    models.Q(("bot", ""), ("player", None)),
                    models.Q(("label", ""), ("player", None)),
                    _connector="OR",
                ),
                name="seat_one_occupant",
            ),
        ),
        migrations.AddIndex(
            model_name="dealscore",
            index=models.Index(
                fields=["seat", "ten_of_diamonds", "two_of_clubs", "most_clubs", "most_cards"],
                name="score_by_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="dealscore",
            constraint=models.UniqueConstraint(fields=("deal", "seat"), name="score_one_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="dealscore",
            constraint=models.CheckConstraint(
                condition=models.Q(("cards__lte", 52), ("clubs__lte", 13), ("points__lte", 4)),
                name="score_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("deal", "seat"), name="review_one_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="trick",
            constraint=models.UniqueConstraint(
                fields=("deal", "play_number", "kind"), name="trick_taken_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="trick",
            constraint=models.CheckConstraint(
                condition=models.Q(("play_number__range", (1, 48)), ("seat__lt", 4)),
                name="trick_numbers",
            ),
        ),
    ]
