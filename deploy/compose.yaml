name: carddoor

services:
  carddoor:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      # The left-hand port is the public one. If you change it, change CARDDOOR_SSH__PUBLIC_PORT.
      - "0.0.0.0:2222:2222"
      # For an HTTPS proxy on this machine: see Caddyfile or nginx.conf.
      - "127.0.0.1:8222:8222"
    environment:
      CARDDOOR_SSH__PUBLIC_HOST: localhost  # the name that players are told to come back to
      CARDDOOR_SSH__PUBLIC_PORT: "2222"
      CARDDOOR_SSH__WORKERS: auto
      CARDDOOR_WEB__ENABLED: "true"
      CARDDOOR_WEB__HOST: "::"
      # With that proxy, set these two. It arrives from the gateway of the network below.
      # CARDDOOR_WEB__PUBLIC_URL: https://cards.example.org
      # CARDDOOR_SSH__PROXIES: '["172.30.222.1"]'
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

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.222.0/24
          gateway: 172.30.222.1

volumes:
  data:
