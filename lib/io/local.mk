# Bytes in and out: files, compression and encodings.
