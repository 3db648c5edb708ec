# A server allocates itself at its first player, so this keeps two empty ones waiting.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: gloam
spec:
  fleetName: gloam
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 30
