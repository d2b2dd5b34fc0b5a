-- Format 2.

-- A thread inside a document or database has a row in `files` too. Its path goes on from the file's.
ALTER TABLE files ADD COLUMN container BLOB;
CREATE INDEX files_by_container ON files (container) WHERE container IS NOT NULL;
