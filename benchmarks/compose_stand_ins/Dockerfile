# Debian's packages, started as the images that deploy/compose.yaml names would start them.
ARG BASE
FROM ${BASE} AS packages
RUN apt-get update && DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends caddy postgresql redis-server

FROM packages AS redis
USER redis
CMD ["redis-server"]
ENTRYPOINT ["sh", "-c", "exec \"$@\" --protected-mode no", "sh"]

FROM packages AS caddy
ENV XDG_DATA_HOME=/data
CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]

FROM packages AS postgres
COPY start-postgres /usr/local/bin/
RUN install -d -o postgres -m 700 /var/lib/postgresql/data \
    && ln -s /usr/lib/postgresql/*/bin/initdb /usr/lib/postgresql/*/bin/postgres /usr/local/bin/
USER postgres
ENV PGDATA=/var/lib/postgresql/data
STOPSIGNAL SIGINT
ENTRYPOINT ["start-postgres"]
CMD ["postgres"]

FROM ${BASE} AS python
RUN apt-get update && DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends python3-dev python3-venv tzdata
