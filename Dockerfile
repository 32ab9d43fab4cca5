FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY scripts/hatch_build.py scripts/
COPY client client
COPY server server
# The build fetches Node to bundle the web client. Neither Node nor pip reaches the image.
RUN python -m venv --without-pip /opt/canfield-race \
 && pip --python /opt/canfield-race/bin/python install --no-cache-dir -c requirements.lock .

FROM python:3.11-slim-bookworm
RUN apt-get update \
 && apt-get install -y --no-install-recommends redis-server tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin canfield \
 && install -d -o canfield -g canfield -m 700 /data /backups
COPY --from=build /opt/canfield-race /opt/canfield-race
ENV PATH=/opt/canfield-race/bin:$PATH
ENV CANFIELD_HOST=0.0.0.0 CANFIELD_PORT=8000 CANFIELD_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['CANFIELD_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "canfield-race"]
CMD ["serve"]
