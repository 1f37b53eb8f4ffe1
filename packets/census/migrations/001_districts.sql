CREATE TABLE districts (
    code TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    area REAL
);
