# The application image: the site, the scheduler and the workers all run from it. It carries every
# language's tools, since a worker builds and runs bots inside it, in the native sandbox.
# g++ also compiles the masters, whose failure pip would pass over in silence.
ARG BASE=python:3.11-slim-bookworm
FROM ${BASE}

# The Java packages expect a folder for manual pages, which slim images lack.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        gcc g++ libc6-dev nodejs default-jdk-headless \
    && rm -rf /var/lib/apt/lists/*

# Bookworm's own Rust and Go are too old for today's projects. Should its backports be out of reach,
# the image has Go 1.19.
RUN . /etc/os-release && rust=rustc && apt-get update \
    && if [ "$VERSION_CODENAME" = bookworm ]; then \
        rust=rustc-web \
        && mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | head -n 1) \
        && echo "deb $mirror bookworm-backports main" >/etc/apt/sources.list.d/newer-go.list \
        && printf 'Package: golang*\nPin: release n=bookworm-backports\nPin-Priority: 500\n' \
            >/etc/apt/preferences.d/newer-go \
        && { apt-get update || rm /etc/apt/sources.list.d/newer-go.list; }; \
    fi \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        $rust golang-go esbuild \
    && rm -rf /var/lib/apt/lists/*

# Debian has no .NET, so it comes from conda-forge, less all but the runtime and the compiler. Should
# that be out of reach, the image has no C#. The installer's threads can crash Python's usual exit.
RUN python3 -m pip install --no-cache-dir --target /tmp/installer py-rattler \
    && export PYTHONPATH=/tmp/installer RATTLER_CACHE_DIR=/tmp/packages \
        ${PIP_CERT:+SSL_CERT_FILE=$PIP_CERT} \
    && python3 -c "import asyncio, os, rattler; \
found = rattler.solve(['conda-forge'], ['dotnet-sdk=10'], virtual_packages=rattler.VirtualPackage.detect()); \
asyncio.run(rattler.install(asyncio.run(found), '/opt/conda', '/tmp/packages', show_progress=False)); \
os._exit(0)" \
    && cd /opt/conda/lib/dotnet && ln -s "$PWD/dotnet" /usr/local/bin \
    && find sdk -mindepth 2 -maxdepth 2 ! -name Roslyn ! -name dotnet.dll -exec rm -r {} + \
    && rm -rf templates sdk-manifests packs/*AspNetCore* packs/*Host* /opt/conda/lib/libicu* \
    || { echo "C# is left out of this image."; rm -rf /opt/conda /usr/local/bin/dotnet; }; \
    rm -rf /tmp/installer /tmp/packages

COPY . /source
RUN python3 -m venv /opt/snowpit \
    && /opt/snowpit/bin/pip install --no-cache-dir -c /source/constraints.txt \
        "/source[onnx,openspiel,production]" \
    && /opt/snowpit/bin/python -I -c "from arena.games import find_game, game_ids; \
from arena.house.absence import is_uncompiled; \
assert not any(is_uncompiled(find_game(game)) for game in game_ids()), 'A master did not compile.'" \
    && python3 -c "import compileall, sysconfig; \
compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)" \
    && rm -rf /source

RUN useradd --system --uid 900 --home-dir /data snowpit \
    && install -d -o snowpit -m 700 /data /data/files /data/cores /var/cache/snowpit
USER snowpit
ENV PATH=/opt/snowpit/bin:$PATH SNOWPIT_DATA=/data SNOWPIT_ONNX=1 XDG_CACHE_HOME=/var/cache
WORKDIR /data
EXPOSE 8000
CMD ["snowpit", "serve", "--host", "0.0.0.0"]
