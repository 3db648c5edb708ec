# From the top of the source tree: docker build -f deploy/container/Dockerfile -t gloam-server .
FROM debian:bookworm-slim AS build
COPY deploy/packages.sh /source/deploy/
RUN bash -c 'source /source/deploy/packages.sh && install_missing "${SERVER_PACKAGES[@]}"'
COPY . /source
RUN cmake -S /source -B /build -DGLOAM_DESKTOP=OFF -DGLOAM_TESTS=OFF \
 && cmake --build /build --parallel "$(nproc)" --target gloam-server gloam-admin \
 && /source/deploy/container/gather /image /build/bin/gloam-server /build/bin/gloam-admin \
 && install -d /image/var/lib \
 && install -d -m 700 /data/gloam-server

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=24660:24660 /data /var/lib/
USER 24660:24660
ENV PATH=/usr/bin GLOAM_DATA_DIR=/var/lib/gloam-server
WORKDIR /var/lib/gloam-server
VOLUME /var/lib/gloam-server
EXPOSE 24660/udp
ENTRYPOINT ["/usr/bin/gloam-server"]
