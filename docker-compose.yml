# Put DOMAIN and any other settings in a file named .env, then run: docker compose up -d --build
# Without DOMAIN it serves plain HTTP. The volumes are named after COMPOSE_PROJECT_NAME, or else
# after this folder. See docs/operating.md.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates.

x-replica: &replica
  <<: *service
  build: .
  environment:
    CANFIELD_REDIS_URL: redis://redis:6379
    CANFIELD_BACKUP_DIR: /backups
    CANFIELD_PUBLIC_URL: ${DOMAIN:-}
    # Only Caddy reaches a replica, from wherever Docker has put their network.
    CANFIELD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    CANFIELD_PASSPHRASE: ${CANFIELD_PASSPHRASE:-}
    CANFIELD_OPEN: ${CANFIELD_OPEN:-}
    CANFIELD_SITE_NAME: ${CANFIELD_SITE_NAME:-}
    CANFIELD_DAILY_TIMEZONE: ${CANFIELD_DAILY_TIMEZONE:-}
    CANFIELD_RETENTION_DAYS: ${CANFIELD_RETENTION_DAYS:-}
    CANFIELD_WORKERS: ${CANFIELD_WORKERS:-}
    CANFIELD_LOG_LEVEL: ${CANFIELD_LOG_LEVEL:-}
    CANFIELD_DEAL_STOCK: ${CANFIELD_DEAL_STOCK:-}
    CANFIELD_NEW_PLAYERS_LIMIT: ${CANFIELD_NEW_PLAYERS_LIMIT:-}
    CANFIELD_NEW_ROOMS_LIMIT: ${CANFIELD_NEW_ROOMS_LIMIT:-}
    CANFIELD_FAILED_LOOKUPS_LIMIT: ${CANFIELD_FAILED_LOOKUPS_LIMIT:-}
    CANFIELD_FAILED_PASSPHRASES_LIMIT: ${CANFIELD_FAILED_PASSPHRASES_LIMIT:-}
    CANFIELD_DATA_LIMIT_MB: ${CANFIELD_DATA_LIMIT_MB:-}
    CANFIELD_MAX_SOCKETS: ${CANFIELD_MAX_SOCKETS:-}
    CANFIELD_MAX_SOCKETS_PER_ADDRESS: ${CANFIELD_MAX_SOCKETS_PER_ADDRESS:-}
    CANFIELD_METRICS_PORT: ${CANFIELD_METRICS_PORT:-}
    CANFIELD_METRICS_HOST: 0.0.0.0
  # For a second disk, put BACKUPS=/its/folder in .env, and give that folder to user 10001.
  volumes: ["${BACKUPS:-backups}:/backups"]
  cap_drop: [ALL]
  networks: [front, back]
  depends_on:
    redis: { condition: service_healthy }
  # Their health check is the image's.

services:
  caddy:
    <<: *service
    image: caddy:2-alpine
    environment:
      SITE: ${DOMAIN:-:80}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020"]
      interval: 10s

  replica-1: *replica
  replica-2: *replica

  redis:
    <<: *service
    image: redis:7-alpine
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
    volumes: ["data:/data"]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s
      start_period: 60s

networks:
  front:
  back:
    internal: true

volumes:
  backups:
  certificates:
  data:
