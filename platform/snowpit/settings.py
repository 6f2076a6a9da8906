"""Django's settings. Operators change them through the environment: see docs/configuration.md."""

import os
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ

from snowpit.folders import SQLITE_FILE, data_folder, kept_secret

# Lets Django's classes take type arguments, as in `ModelAdmin[Ladder]`.
django_stubs_ext.monkeypatch()

# Before numpy loads. Its threads would spin on the workers' cores, and our matrices are small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

env = environ.Env()
env.prefix = "SNOWPIT_"

DATA = data_folder()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

# Snowpit's own

SANDBOX: str = env.str("SANDBOX", "auto")
OFFERED_LANGUAGES: list[str] = env.list("OFFERED_LANGUAGES", default=[])
MASTERS_PLAY: bool = env.bool("MASTERS_PLAY", True)
BROKER_URL: str = env.str("REDIS_URL", "")
SERVICE_TIMEOUT_SECONDS: float = env.float("SERVICE_TIMEOUT_SECONDS", 30)
LEASE_SECONDS: float = env.float("LEASE_SECONDS", 20)
# A tenth of a core that pages want too. At 19 a busy site would all but stop its matches.
WORKER_NICE: int = min(19, env.int("WORKER_NICE", 10))
WEB_TIMEOUT_SECONDS: float = env.float("WEB_TIMEOUT_SECONDS", 60)
WEB_BUFFER_MB: int = env.int("WEB_BUFFER_MB", 2048)
REPLAY_STORE_MB: float = env.float("REPLAY_STORE_MB", 2048)
OWNER_RECORDS_MB: float = env.float("OWNER_RECORDS_MB", 100)
BOT_CACHE_MB: float = env.float("BOT_CACHE_MB", 2048)
UPLOAD_PACKED_MB: int = env.int("UPLOAD_PACKED_MB", 50)
UPLOAD_UNPACKED_MB: int = env.int("UPLOAD_UNPACKED_MB", 200)
UPLOAD_FILES: int = env.int("UPLOAD_FILES", 5000)
UPLOADS_PER_HOUR: int = env.int("UPLOADS_PER_HOUR", 120)
BOTS_PER_LADDER: int = env.int("BOTS_PER_LADDER", 50)
OWNER_STORAGE_MB: int = env.int("OWNER_STORAGE_MB", 1024)
REQUESTS_PER_MINUTE: int = env.int("REQUESTS_PER_MINUTE", 1200)
VISITOR_REQUESTS_PER_MINUTE: int = env.int("VISITOR_REQUESTS_PER_MINUTE", 6000)
SIGNUPS_PER_HOUR: int = env.int("SIGNUPS_PER_HOUR", 500)
ANYONE_MAY_ORGANISE: bool = env.bool("ANYONE_MAY_ORGANISE", False)
TEAM_SIZE: int = env.int("TEAM_SIZE", 6)
CHALLENGES_PER_DAY: int = env.int("CHALLENGES_PER_DAY", 50)
CHALLENGE_MINUTES_PER_DAY: float = env.float("CHALLENGE_MINUTES_PER_DAY", 30)
COMPARISON_MINUTES_PER_DAY: float = env.float("COMPARISON_MINUTES_PER_DAY", 120)
COMPARISONS_PER_DAY: int = env.int("COMPARISONS_PER_DAY", 10)
COMPARISON_GAMES: int = env.int("COMPARISON_GAMES", 8000)
RUNS_PER_HOUR: int = env.int("RUNS_PER_HOUR", 600)
RUN_MINUTES_PER_DAY: float = env.float("RUN_MINUTES_PER_DAY", 60)
REVIEWS_PER_DAY: int = env.int("REVIEWS_PER_DAY", 200)
REGISTRATION: str = env.str("REGISTRATION", "open").strip().lower()
if REGISTRATION not in ("open", "invitation", "closed"):
    raise ValueError(f"SNOWPIT_REGISTRATION is open, invitation or closed, not {REGISTRATION!r}")

# The address, and what follows from it

SITE_URL: str = env.str("URL", "").rstrip("/")
SECRET_KEY = env.str("SECRET_KEY", "") or kept_secret(DATA / "secret-key", 64)
DEBUG = env.bool("DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("HOSTS", default=[])]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

BEHIND_PROXY = SITE_URL.startswith("https://")
PROXIES: int = env.int("PROXIES", int(BEHIND_PROXY))
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    # Too short for browsers' preload lists, which is a step that the operator should choose.
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Signing in

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "snowpit.pages.errors.stale_form"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
# The pair, since a campus shares an address, and anyone could lock a name alone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "snowpit.accounts.limits.client_address"
AXES_LOCKOUT_CALLABLE = "snowpit.pages.errors.locked_out"
AXES_SENSITIVE_PARAMETERS = ["new_password", "csrfmiddlewaretoken"]

OIDC_ISSUER: str = env.str("OIDC_ISSUER", "").strip().rstrip("/")
OIDC_CLIENT_ID: str = env.str("OIDC_CLIENT_ID", "")
OIDC_CLIENT_SECRET: str = env.str("OIDC_CLIENT_SECRET", "")
OIDC_NAME: str = env.str("OIDC_NAME", "") or "single sign-on"
OIDC_DOMAINS = env.str("OIDC_DOMAINS", "").lower().replace("@", " ").replace(",", " ").split()
OIDC_TRUST_EMAIL: bool = env.bool("OIDC_TRUST_EMAIL", False)
PASSWORDS_FOR_ALL: bool = env.bool("PASSWORDS_FOR_ALL", True)
if bool(OIDC_ISSUER) != bool(OIDC_CLIENT_ID):
    raise ValueError("SNOWPIT_OIDC_ISSUER and SNOWPIT_OIDC_CLIENT_ID go together: set both")
if not (OIDC_ISSUER or PASSWORDS_FOR_ALL):
    raise ValueError("SNOWPIT_PASSWORDS_FOR_ALL=0 needs SNOWPIT_OIDC_ISSUER, for the others")

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    if not SITE_URL:
        raise ValueError("SNOWPIT_EMAIL_URL needs SNOWPIT_URL too, for the links in its mail")
    vars().update(env.email_url("EMAIL_URL"), EMAIL_TIMEOUT=10)
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"snowpit@{urlsplit(SITE_URL).hostname}")

# Database and files

DATABASES: dict[str, dict[str, Any]]
if database_url := env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url_config(database_url)}
    if DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
        DATABASES["default"]["ENGINE"] = "snowpit.postgresql"
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / SQLITE_FILE,
            # IMMEDIATE takes the write lock at the start, where waiting for it cannot deadlock.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
            "TEST": {"NAME": DATA / "test.sqlite3"},
        }
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "snowpit.store.FolderStorage", "OPTIONS": {"location": DATA / "files"}},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if bucket := env.str("S3_BUCKET", ""):
    from botocore.config import Config

    patience = Config(
        connect_timeout=5,
        read_timeout=SERVICE_TIMEOUT_SECONDS / 2,
        retries={"mode": "standard", "total_max_attempts": 2},
    )
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": bucket, "client_config": patience},
    }

# Served straight from the package, so there is no step to collect them.
STATIC_URL = "/static/"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "snowpit.pages.game_files.GameFinder",
]
WHITENOISE_USE_FINDERS = True

# The application

INSTALLED_APPS = [
    "snowpit.pages",
    "snowpit.operations",
    "snowpit.accounts",
    "snowpit.competitions",
    "snowpit.notices",
    "snowpit.ladders",
    "snowpit.bots",
    "snowpit.ratings",
    "snowpit.matches",
    "snowpit.reviews",
    "snowpit.tournaments",
    "snowpit.teams",
    "snowpit.challenges",
    "snowpit.comparisons",
    "snowpit.classes",
    "snowpit.workbench",
    "snowpit.viewer",
    "snowpit.play",
    "snowpit.standings",
    "snowpit.uploads",
    "snowpit.organising",
    "snowpit.profile",
    "snowpit.similarity",
    "snowpit.sso",
    "snowpit.home",
    "snowpit.status",
    "snowpit.background",
    "snowpit.maintenance",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_ace",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "snowpit.accounts.middleware.MonitorsByAnyName",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "snowpit.pages.sending_once.SendingOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "snowpit.accounts.middleware.RequestLimits",
    "axes.middleware.AxesMiddleware",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["snowpit.pages.templatetags.form_tokens"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
ROOT_URLCONF = "snowpit.urls"
AUTH_USER_MODEL = "accounts.User"
TIME_ZONE = env.str("TIME_ZONE", "UTC")
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "snowpit.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "snowpit.api.negotiation.OneFormat",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "snowpit.api.pagination.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "snowpit.api.schema.Schema",
    "EXCEPTION_HANDLER": "snowpit.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Snowpit",
    "VERSION": "1",
    "DESCRIPTION": "Reading what is public needs no account. For the rest, send "
    "`Authorization: Token KEY`, with a token from your account's page.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ComparisonStatus": "snowpit.comparisons.models.Comparison.Status",
        "MatchStatus": "snowpit.matches.models.Match.Status",
        "SubmissionStatus": "snowpit.bots.models.Submission.Status",
        "ReviewStatus": "snowpit.reviews.models.Review.Status",
        "RunStatus": "snowpit.workbench.models.Run.Status",
        "TournamentStatus": "snowpit.tournaments.models.Tournament.Status",
        "EntrantStatus": "snowpit.tournaments.models.Entrant.Status",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "snowpit": {"level": env.str("LOG_LEVEL", "INFO")},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
