# Surefoot on Aegra, with Postgres and Redis. Settings and keys go in deploy/.env; see docs/deploying.md.
name: surefoot

services:
  surefoot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["deploy", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}"]
    env_file: .env
    environment:
      DATABASE_URL: postgresql://surefoot:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/surefoot
      REDIS_URL: redis://redis
    # Keys travel in the clear, so the way in from outside is a proxy with TLS.
    ports: ["127.0.0.1:2024:2024"]
    volumes: ["home:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:2024/ready')"]
      start_period: 60s
    init: true
    stop_grace_period: 70s
    restart: unless-stopped

  postgres:
    image: postgres:15
    command: ["-c", "max_connections=300"]
    environment:
      POSTGRES_USER: surefoot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "surefoot"]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    command: ["--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 3s
    restart: unless-stopped

volumes:
  home:
  postgres:
