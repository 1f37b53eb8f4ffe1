ALTER TABLE districts RENAME COLUMN area TO area_km2;

CREATE TABLE totals (
    topic TEXT NOT NULL DEFAULT '',
    category TEXT NOT NULL,
    persons INTEGER NOT NULL,
    PRIMARY KEY (topic, category)
);
