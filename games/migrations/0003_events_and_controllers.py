import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_paused_by"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("match", "attendance", "revision"),
        migrations.AddField(
            model_name="match",
            name="awaited_seats",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="damaged",
            field=models.BooleanField(default=False, verbose_name="set aside as damaged"),
        ),
        migrations.AddField(
            model_name="review",
            name="failures",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="review",
            name="verdicts",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="controller",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("turn_began", "Turn Began"),
                            ("deal_ended", "Deal Ended"),
                            ("match_ended", "Match Ended"),
                        ],
                        max_length=20,
                    ),
                ),
                ("deal", models.PositiveSmallIntegerField()),
                ("plays", models.PositiveSmallIntegerField()),
                ("failures", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
        ),
    ]
