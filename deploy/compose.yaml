# A public site on one server. docs/deploying.md goes through it, and through the .env that it needs.
name: snowpit

x-snowpit: &snowpit
  image: snowpit:local
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    SNOWPIT_URL: https://${DOMAIN:?set DOMAIN in .env}
    SNOWPIT_SECRET_KEY: ${SNOWPIT_SECRET_KEY:?set SNOWPIT_SECRET_KEY in .env}
    SNOWPIT_DATABASE_URL: postgres://snowpit:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/snowpit
    SNOWPIT_REDIS_URL: redis://redis/0
  volumes: ["files:/data/files"]
  depends_on:
    prepare: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  prepare:
    <<: *snowpit
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: snowpit manage prepare
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  # Only on request, and before `prepare`: docker compose run --rm -T restore < site.zip
  restore:
    <<: *snowpit
    profiles: [restore]
    command: snowpit manage restore -
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  site:
    <<: *snowpit
    ports: ["127.0.0.1:${SITE_PORT:-8000}:8000"]
    command: gunicorn --config python:snowpit.server.web --bind 0.0.0.0:8000
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]

  scheduler:
    <<: *snowpit
    command: snowpit manage scheduler

  worker:
    <<: *snowpit
    command: snowpit manage worker --free-core
    volumes: ["files:/data/files", "cores:/data/cores"]
    stop_grace_period: 30s
    # Pages go first. The worker's own nice value counts only inside its container.
    cpu_shares: 256
    deploy: {replicas: "${WORKERS:-2}"}

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Two for each worker, and fifty for the rest.
    command: [postgres, -c, "max_connections=${POSTGRES_CONNECTIONS:-500}"]
    environment:
      POSTGRES_USER: snowpit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=snowpit]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only wake-ups, which are not worth saving.
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    # Through a published port, all visitors on IPv6 would seem to come from Docker's own address.
    network_mode: host
    environment: {DOMAIN: "${DOMAIN}", SITE: "127.0.0.1:${SITE_PORT:-8000}", ADMIN: "off"}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  certificates:
  cores:
  database:
  files:
