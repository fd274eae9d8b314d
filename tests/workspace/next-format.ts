import { MIGRATIONS } from '../../src/workspace/migrations/index.ts';

export const MARK = ' (migrated)';

/** Today's migrations, and one more that rebuilds the tables of data and rewrites every project. */
export const NEXT_FORMAT = [
  ...MIGRATIONS,
  `
  CREATE TABLE new_payloads (id TEXT PRIMARY KEY, buffer_sizes TEXT NOT NULL, header TEXT NOT NULL) STRICT;
  INSERT INTO new_payloads SELECT id, buffer_sizes, header FROM payloads;
  DROP TABLE payloads;
  ALTER TABLE new_payloads RENAME TO payloads;

  CREATE TABLE new_blocks (
    payload TEXT NOT NULL REFERENCES payloads ON DELETE CASCADE,
    buffer INTEGER NOT NULL,
    byte_offset INTEGER NOT NULL,
    crc32 INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (payload, buffer, byte_offset)
  ) STRICT;
  INSERT INTO new_blocks SELECT * FROM blocks;
  DROP TABLE blocks;
  ALTER TABLE new_blocks RENAME TO blocks;

  UPDATE projects SET body = json_set(body, '$.name', body ->> '$.name' || '${MARK}');
  `,
];
