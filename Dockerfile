FROM rust:1.95-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package signoff

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell chromium-sandbox curl fonts-liberation fonts-noto-cjk tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home signoff \
    && install -d -o signoff /data
COPY --from=build /source/target/release/signoff /usr/local/bin/
USER signoff
ENV SIGNOFF_LOG_FORMAT=json
VOLUME /data
EXPOSE 7357
ENTRYPOINT ["tini", "--", "signoff"]
CMD ["serve", "--host", "0.0.0.0", "--data", "/data"]
