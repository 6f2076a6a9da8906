# The application image: the site, the scheduler and the workers all run from it. It carries every
# language's tools, since a worker builds and runs bots inside it, in the native sandbox.
ARG BASE=python:3.11-slim-bookworm
FROM ${BASE}

# The Java packages expect a folder for manual pages, which slim images lack.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        gcc g++ libc6-dev nodejs default-jdk-headless \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN python3 -m venv /opt/snowpit \
    && /opt/snowpit/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[production]" \
    && python3 -c "import compileall, sysconfig; \
compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)" \
    && rm -rf /source

RUN useradd --system --uid 900 --home-dir /data snowpit \
    && install -d -o snowpit -m 700 /data /data/files
USER snowpit
ENV PATH=/opt/snowpit/bin:$PATH SNOWPIT_DATA=/data
WORKDIR /data
EXPOSE 8000
CMD ["snowpit", "serve", "--host", "0.0.0.0"]
