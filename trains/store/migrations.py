"""The database's tables. Migrations are recorded by name: add new ones at the end, and never edit an old one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("trains")


@migrations()
def first_version(db: Database) -> None:
    # In SQL, for AUTOINCREMENT (a deleted conversation's id must never come to mean another), and because SQLite
    # keeps these comments for whoever opens the file.
    db.executescript("""
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    world TEXT NOT NULL,       -- its name
    problem TEXT,
    initiative TEXT NOT NULL,
    persona TEXT NOT NULL,
    scenario TEXT,             -- a seed, which may be too large for an integer
    world_toml TEXT NOT NULL   -- the world as it was at the start
);
CREATE TABLE plans (           -- a row for each turn that changed the plan
    id INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    json TEXT NOT NULL         -- "plan" in trains chat --json
);
CREATE TABLE turns (
    id INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number INTEGER NOT NULL,   -- the greeting is 0
    at TEXT NOT NULL,          -- UTC
    cue TEXT NOT NULL,         -- greeting, say, go-on, pause or tick
    user TEXT,
    understood TEXT NOT NULL,
    reply TEXT NOT NULL,
    given_up INTEGER NOT NULL, -- 1 if it was cancelled or failed, and so changed nothing
    lines TEXT NOT NULL,       -- JSON: the lines of Figure 3 that fired
    context TEXT NOT NULL,     -- JSON: the discourse context at the end
    plan INTEGER NOT NULL,     -- plans.id
    detail BLOB NOT NULL,      -- zlib-compressed JSON: the cue, and the whole turn but for its plan
    UNIQUE (conversation, number)
);
CREATE TABLE acts (
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    position INTEGER NOT NULL,
    speaker TEXT NOT NULL,     -- user or system
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    content TEXT,
    PRIMARY KEY (turn, position)
) WITHOUT ROWID;
CREATE TABLE state_parts (     -- the state after the last turn, for resuming
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);
""")
    db.table("plans").create_index(["conversation"])


@migrations()
def policies_studies_and_links(db: Database) -> None:
    for table, column in (
        ("conversations", "policy TEXT NOT NULL DEFAULT 'paper'"),
        ("conversations", "participant TEXT"),
        ("conversations", "condition TEXT"),
        ("acts", "act_id INTEGER"),
        ("acts", "words TEXT"),
        ("acts", "responds_to TEXT"),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")


@migrations()
def visits(db: Database) -> None:
    db.execute("ALTER TABLE conversations ADD COLUMN visit TEXT")


@migrations()
def commands(db: Database) -> None:
    db.execute("ALTER TABLE turns ADD COLUMN commands TEXT NOT NULL DEFAULT '[]'")
