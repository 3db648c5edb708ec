# Needs the Secret named gloam, with server.key and password. See docs/deploying.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: gloam
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 24660
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 64
      template:
        spec:
          # A Service named gloam would otherwise set GLOAM_PORT to a URL.
          enableServiceLinks: false
          securityContext:
            fsGroup: 24660
          containers:
            - name: gloam-server
              # Replace this with the name under which you pushed the image.
              image: gloam-server:0.1.0
              args:
                - --agones
                - --temporary
                - --max-players=64
                - --log-format=json
                - --key-file=/etc/gloam/server.key
                - --password-file=/etc/gloam/password
              volumeMounts:
                - name: secrets
                  mountPath: /etc/gloam
                  readOnly: true
              # No CPU limit, since throttling makes ticks late.
              resources:
                requests:
                  cpu: 250m
                  memory: 128Mi
                limits:
                  memory: 256Mi
              securityContext:
                runAsNonRoot: true
                runAsUser: 24660
                runAsGroup: 24660
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
          volumes:
            - name: secrets
              secret:
                secretName: gloam
                defaultMode: 0440
