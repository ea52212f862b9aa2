"""A second implementation of the fair dice, for test vectors: python3 fair.py > fair.tsv"""

import hashlib
import hmac

print("secret", "commitment", "cut", "counter", "sides", "faces", "next counter", sep="\t")
for secret, cut, first, sides in [
    (bytes(32), "", 0, 6),
    (bytes(range(32)), "", 0, 20),
    (bytes(range(32)), "swordfish", 0, 20),
    (bytes(range(32)), "swordfish", 3, 20),
    (bytes(range(32)), "coupé 🎲", 2**32 - 2, 100),
    (b"\xff" * 32, "a long cut " * 8, 2**63, 1_000_000),
    (b"\xff" * 32, "", 7, 1),
]:
    faces, counter = [], first
    while len(faces) < 8:
        tag = hmac.digest(secret, counter.to_bytes(8, "big") + cut.encode(), "sha256")
        counter += 1
        x = int.from_bytes(tag[:8], "big")
        if x < 2**64 - 2**64 % sides:
            faces.append(str(x % sides + 1))
    commitment = hashlib.sha256(secret).hexdigest()
    print(secret.hex(), commitment, cut, first, sides, ",".join(faces), counter, sep="\t")
