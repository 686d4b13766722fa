# docs/deployment.md explains it. Put the five variables below into .env beside this file.
name: signoff

x-signoff: &signoff
  build: ..
  image: signoff
  restart: unless-stopped
  stop_grace_period: 30s
  # Chromium's sandbox makes namespaces, which Docker's own profile forbids.
  security_opt: [seccomp=unconfined]
  depends_on:
    database: { condition: service_healthy }
    files: { condition: service_started }
  environment:
    SIGNOFF_DATABASE_URL: postgres://signoff:${DATABASE_PASSWORD:?}@database/signoff
    SIGNOFF_FILES_URL: s3://signoff
    SIGNOFF_KEY: ${SIGNOFF_KEY:?}
    AWS_ENDPOINT: http://files:8333
    AWS_ALLOW_HTTP: "true"
    AWS_ACCESS_KEY_ID: signoff
    AWS_SECRET_ACCESS_KEY: ${FILES_PASSWORD:?}

services:
  server:
    <<: *signoff
    command: [serve, --host, 0.0.0.0, --public-url, "https://${DOMAIN:?}", --workers, "0"]
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7357/health"]

  worker:
    <<: *signoff
    command: [worker]
    deploy:
      replicas: ${WORKERS:-1}

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN:?}", --to, "server:7357"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: signoff
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, signoff]
      interval: 2s
      retries: 30

  files:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only its S3 port asks for a password, so the others stay inside the container.
    command: [server, -s3, -dir=/data, -ip=127.0.0.1, -ip.bind=127.0.0.1, -s3.ip.bind=0.0.0.0, -master.telemetry=false]
    environment:
      AWS_ACCESS_KEY_ID: signoff
      AWS_SECRET_ACCESS_KEY: ${FILES_PASSWORD:?}
    volumes: [files:/data]

volumes: { certificates: {}, database: {}, files: {} }
