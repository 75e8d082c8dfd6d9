# Adds HTTPS to docker-compose.yml. docs/guides/run-a-server.md has the steps.
# Before Compose 2.24.4, !override is not understood.
services:
  proxy:
    ports: !override
      - 80:80
      - 443:443
    volumes:
      - ./deploy/nginx/https.conf:/etc/nginx/simple-jack/https.conf:ro
      - ${TLS_FOLDER:?name the folder that holds fullchain.pem and privkey.pem}:/etc/nginx/simple-jack/tls:ro
