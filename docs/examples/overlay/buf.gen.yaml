version: v2
clean: true
inputs:
  - directory: ../../../proto
  - directory: proto
plugins:
  - local: protoc-gen-es
    out: gen
    opt: target=ts
