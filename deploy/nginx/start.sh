#!/bin/sh
# Starts the proxy of docker-compose.yml, which takes a visitor's address from the outer proxies that .env lists.
set -euf
for network in $(echo "${SIMPLE_JACK_TRUSTED_PROXIES:-}" | tr ',\r' '  '); do
    echo "set_real_ip_from $network;"
done >/etc/nginx/conf.d/outer-proxies.conf
exec "$@"
