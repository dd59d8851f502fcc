# From the top of a clone: docker build -f deploy/Dockerfile -t carddoor .

FROM python:3.11-slim AS build
ARG EXTRAS=""
COPY . /src
RUN python -m venv /opt/carddoor && /opt/carddoor/bin/pip install --no-cache-dir "/src$EXTRAS"

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /var/lib/carddoor --no-create-home carddoor \
    && install -d -o carddoor -g carddoor -m 700 /var/lib/carddoor
COPY --from=build /opt/carddoor /opt/carddoor
COPY deploy/healthcheck.py /opt/carddoor/
ENV PATH=/opt/carddoor/bin:$PATH CARDDOOR_DATA_DIR=/var/lib/carddoor
USER 10001:10001
VOLUME /var/lib/carddoor
EXPOSE 2222 8222
HEALTHCHECK --start-period=30s --timeout=10s CMD ["python", "/opt/carddoor/healthcheck.py", "2222"]
CMD ["carddoor", "serve", "--host", "::", "--port", "2222"]
