# One server on sled, with daily backups, reachable from this machine alone.
#   docker compose --file deploy/compose.yaml up --detach
#   docker compose --file deploy/compose.yaml exec longbox cat /var/lib/longbox/admin.token
services:
  longbox:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      LONGBOX_BACKUP_DIR: /var/backups/longbox
      LONGBOX_LOG_FORMAT: json
    ports:
      - 127.0.0.1:7420:7420
    volumes:
      - data:/var/lib/longbox
      - backups:/var/backups/longbox
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 16384
    restart: unless-stopped

volumes:
  data:
  backups:
