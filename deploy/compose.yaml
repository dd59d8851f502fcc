name: carddoor

services:
  carddoor:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      # The left-hand port is the public one. If you change it, change CARDDOOR_SSH__PUBLIC_PORT.
      - "0.0.0.0:2222:2222"
    environment:
      CARDDOOR_SSH__PUBLIC_HOST: localhost  # the name that players are told to come back to
      CARDDOOR_SSH__PUBLIC_PORT: "2222"
      CARDDOOR_TIMEZONE: UTC
    volumes:
      - data:/var/lib/carddoor
    restart: unless-stopped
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

volumes:
  data:
