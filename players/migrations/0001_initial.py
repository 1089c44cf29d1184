import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import players.models
import players.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={
                            "unique": "Somebody already has this name. Try adding a surname or a number."
                        },
                        max_length=40,
                        unique=True,
                        validators=[players.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.CharField(editable=False, max_length=120, unique=True)),
                (
                    "is_demo",
                    models.BooleanField(default=False, editable=False, verbose_name="demo player"),
                ),
                (
                    "picture",
                    models.CharField(
                        choices=[
                            ("fox", "Fox"),
                            ("hedgehog", "Hedgehog"),
                            ("cat", "Cat"),
                            ("dog", "Dog"),
                            ("rabbit", "Rabbit"),
                            ("bear", "Bear"),
                            ("frog", "Frog"),
                            ("squirrel", "Squirrel"),
                            ("bison", "Bison"),
                            ("stork", "Stork"),
                            ("ladybird", "Ladybird"),
                            ("mouse", "Mouse"),
                        ],
                        default=players.models.any_picture,
                        max_length=20,
                        verbose_name="picture",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("pl", "Polski"), ("en", "English")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                (
                    "theme",
                    models.CharField(
                        choices=[("auto", "Like the device"), ("light", "Light"), ("dark", "Dark")],
                        default="auto",
                        max_length=8,
                        verbose_name="theme",
                    ),
                ),
                ("sound", models.BooleanField(default=True, verbose_name="Sounds")),
                (
                    "four_colours",
                    models.BooleanField(default=False, verbose_name="A colour for each suit"),
                ),
                (
                    "light_captures",
                    models.BooleanField(
                        default=False, verbose_name="Light the cards that can capture"
                    ),
                ),
                (
                    "show_sums",
                    models.BooleanField(default=False, verbose_name="Show what is missing to 11"),
                ),
                (
                    "large_numbers",
                    models.BooleanField(default=False, verbose_name="Large numbers on the cards"),
                ),
                ("hide_rating", models.BooleanField(default=False, verbose_name="hide my rating")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
            managers=[
                ("objects", players.models.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("expires_at", models.DateTimeField()),
                (
                    "child",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tickets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
