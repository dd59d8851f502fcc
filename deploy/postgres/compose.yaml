# Two servers on one PostgreSQL, behind a balancer. See docs/postgres.md.
name: carddoor-postgres

x-carddoor: &carddoor
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
    args:
      EXTRAS: "[postgres]"
  environment:
    CARDDOOR_DATABASE__URL: postgresql://carddoor@postgres/carddoor
    PGPASSWORD: ${DATABASE_PASSWORD:?set DATABASE_PASSWORD in .env}
    CARDDOOR_SSH__PROXIES: '["172.30.22.2"]'  # the balancer
    CARDDOOR_SSH__PUBLIC_HOST: localhost  # the name that players are told to come back to
    CARDDOOR_SSH__PUBLIC_PORT: "2222"
    CARDDOOR_SSH__WORKERS: auto
    CARDDOOR_TIMEZONE: UTC
  volumes:
    - data:/var/lib/carddoor  # shared, so that both servers have the same host keys
  stop_grace_period: 30s
  init: true
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  logging:
    driver: local  # which rotates

x-server: &server
  <<: *carddoor
  restart: unless-stopped
  depends_on:
    init:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: carddoor
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set DATABASE_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "carddoor"]
      interval: 5s
    restart: unless-stopped
    logging:
      driver: local

  init:
    <<: *carddoor
    command: ["cardsysop", "init"]
    depends_on:
      postgres:
        condition: service_healthy

  one: *server
  two: *server

  balancer:
    image: haproxy:lts-alpine
    ports:
      # The left-hand port is the public one. If you change it, change CARDDOOR_SSH__PUBLIC_PORT.
      - "0.0.0.0:2222:2222"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    networks:
      default:
        ipv4_address: 172.30.22.2
    restart: unless-stopped
    logging:
      driver: local

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.22.0/24
          ip_range: 172.30.22.128/25  # so that nothing else is given the balancer's address

volumes:
  data:
  database:
