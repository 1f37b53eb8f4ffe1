import pytest

from predispatch.ground.data.schema import schemas
from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground


@pytest.fixture
def added_up(repo):
    def add_up(files):
        repo.commit(files)
        with open_repository(repo.root) as repository:
            return schemas(open_ground(repository))

    return add_up


def spelled(table):
    return [f"{each.name} {each.type}{'' if each.nullable else '!'}" for each in table.columns.values()]


def test_migrations_add_up_in_numeric_order(added_up):
    schema = added_up(
        {
            "db/migrations/2_people.sql": """
                -- CREATE TABLE ghosts (id int);
                CREATE TABLE IF NOT EXISTS public."people" (
                    id bigserial PRIMARY KEY,
                    name varchar(80) NOT NULL DEFAULT 'a;b',
                    age int CHECK (age > 0),
                    nick text,
                    CONSTRAINT one_name UNIQUE (name)
                );
                CREATE TABLE scratch (id int);
                CREATE INDEX by_name ON people (name);
            """,
            "db/migrations/10_more.sql": """
                ALTER TABLE people ADD COLUMN seen timestamp with time zone, DROP COLUMN nick;
                ALTER TABLE people RENAME COLUMN age TO years;
                ALTER TABLE people ALTER COLUMN years TYPE double precision;
                ALTER TABLE people ALTER COLUMN years SET NOT NULL;
                ALTER TABLE people ALTER COLUMN name DROP NOT NULL;
                ALTER TABLE people ENABLE ROW LEVEL SECURITY;
                ALTER TABLE people ADD CONSTRAINT fk FOREIGN KEY (id) REFERENCES scratch (id);
                ALTER TABLE people DROP CONSTRAINT one_name;
                ALTER TABLE people RENAME TO persons;
                DROP TABLE IF EXISTS scratch;
                -- +goose Down
                DROP TABLE persons;
            """,
            "db/migrations/10_more.down.sql": "DROP TABLE persons;",
        }
    )["db/migrations"]
    assert list(schema) == ["persons"]
    table = schema["persons"]
    assert spelled(table) == [
        "id BIGSERIAL!",
        "name VARCHAR(80)",
        "years DOUBLE PRECISION!",
        "seen TIMESTAMP WITH TIME ZONE",
    ]
    assert (table.key, table.doubt) == (("id",), None)
    assert (table.columns["id"].path, table.columns["id"].line) == ("db/migrations/2_people.sql", 3)


def test_mysql_and_sqlite_spellings_with_a_folder_for_each_migration(added_up):
    schema = added_up(
        {
            "migrations/20240101_a/migration.sql": """
                CREATE TABLE `a` (`x` int AUTO_INCREMENT, `y` text, PRIMARY KEY (`x`), KEY k (`y`)) ENGINE=InnoDB;
                CREATE TABLE b (p, q INTEGER, PRIMARY KEY (p, q));
            """,
            "migrations/20240202_b/migration.sql": "ALTER TABLE `a` MODIFY COLUMN `y` varchar(9) NOT NULL;",
        }
    )["migrations"]
    assert spelled(schema["a"]) == ["x INT!", "y VARCHAR(9)!"]
    assert (schema["b"].key, schema["a"].doubt, schema["b"].doubt) == (("p", "q"), None, None)


@pytest.mark.parametrize(
    "statement",
    [
        "DO $$ BEGIN PERFORM 1; ALTER TABLE t ADD COLUMN b int; END $$;",
        "DROP TABLE t; CREATE TABLE t AS SELECT * FROM other;",
        "ALTER TABLE t FROBNICATE b;",
    ],
)
def test_a_statement_that_is_not_understood_leaves_the_table_in_doubt(added_up, statement):
    schema = added_up({"migrations/1.sql": "CREATE TABLE t (a int);", "migrations/2.sql": statement})["migrations"]
    assert schema["t"].doubt.path == "migrations/2.sql"
