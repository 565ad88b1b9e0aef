FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
COPY . .
# The caches are not part of the layer, so the binary is copied out of them.
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/build/target \
    cargo build --release --locked && cp target/release/adjutant /usr/local/bin/

FROM debian:bookworm-slim
# The certificates are for TLS to the mail server. A new volume takes its owner from /data.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin adjutant \
    && install -d -o adjutant -g adjutant -m 700 /data
COPY --from=build /usr/local/bin/adjutant /usr/local/bin/
USER 10001:10001
WORKDIR /data
ENV ADJUTANT_LISTEN=0.0.0.0:8080 ADJUTANT_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=15s --start-period=15s CMD ["adjutant", "health"]
ENTRYPOINT ["adjutant"]
CMD ["serve"]
