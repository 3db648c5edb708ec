name: gloam
services:
  server:
    image: gloam-server
    pull_policy: build
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    environment:
      # Nobody is a neighbour through an engine's port forwarding, so without this only the invited get in.
      GLOAM_PASSWORD: ${GLOAM_PASSWORD:-}
      GLOAM_ADVERTISE: ${GLOAM_ADVERTISE:?give the name or address at which players reach this machine}
    ports:
      - "0.0.0.0:24660:24660/udp"
    volumes:
      - data:/var/lib/gloam-server
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
