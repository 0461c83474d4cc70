# MinIO and Azurite for development and for `pnpm integration --compose`. Their data ends with their containers.
name: deltawright

services:
  minio:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    command: [server, /data, --address, ":9000", --quiet]
    environment:
      MINIO_ROOT_USER: testuser
      MINIO_ROOT_PASSWORD: testsecret123
      MINIO_UPDATE: "off"
      MINIO_BROWSER: "off"
      MINIO_CALLHOME_ENABLE: "off"
    ports: ["127.0.0.1:9000:9000"]
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 1s
      retries: 30

  azurite:
    image: mcr.microsoft.com/azure-storage/azurite:3.35.0
    command:
      - azurite-blob
      - --blobHost=0.0.0.0
      - --blobPort=10000
      - --disableTelemetry
      - --silent
      - --inMemoryPersistence
      - --skipApiVersionCheck
    environment:
      AZURITE_ACCOUNTS: "testacct:dGVzdC1rZXk="
    ports: ["127.0.0.1:10000:10000"]
    healthcheck:
      test: [CMD, node, -e, "net.connect(10000, '127.0.0.1', () => process.exit())"]
      interval: 1s
      retries: 30
