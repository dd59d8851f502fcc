-- A board as the first release stored it, with a caller on. Later releases must open it whole.
BEGIN TRANSACTION;
CREATE TABLE account (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	handle VARCHAR NOT NULL,
	handle_key VARCHAR NOT NULL,
	password_hash VARCHAR,
	locked BOOLEAN NOT NULL,
	ranked BOOLEAN NOT NULL,
	preferences JSON NOT NULL,
	created_at DATETIME NOT NULL,
	created_from VARCHAR,
	CONSTRAINT uq_account_handle_key UNIQUE (handle_key)
);
INSERT INTO "account" VALUES(1,'nightowl','nightowl','$argon2id$v=19$m=19456,t=2,p=1$JS2N91sjVWitErK/J76gWQ$YG0gc2wQoovZy/k2Kao2J4oKMqDidZ+yop+hqxmbDeo',0,1,'{"charset": null, "colours": null, "suit_letters": null, "mouse": null, "four_colour": true, "text_mode": false, "news": true, "watchable": true, "winnable_practice": false, "guided": ["tripeaks"]}','2026-02-27 12:00:00.000000','192.0.2.7');
INSERT INTO "account" VALUES(2,'Zoë','zoë',NULL,0,1,'{}','2026-02-27 12:00:00.000000',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE ban (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	network VARCHAR NOT NULL,
	reason VARCHAR NOT NULL,
	added_at DATETIME NOT NULL,
	expires_at DATETIME,
	CONSTRAINT uq_ban_network UNIQUE (network)
);
INSERT INTO "ban" VALUES(1,'198.51.100.0/24','flooding','2026-03-10 12:00:00.000000',NULL);
CREATE TABLE call (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account_id INTEGER,
	node INTEGER NOT NULL,
	via VARCHAR NOT NULL,
	address VARCHAR,
	board VARCHAR,
	bbs_node INTEGER,
	started_at DATETIME NOT NULL,
	ended_at DATETIME,
	ending VARCHAR,
	CONSTRAINT fk_call_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "call" VALUES(1,1,1,'ssh','192.0.2.1',NULL,NULL,'2026-02-27 12:00:00.000000','2026-02-27 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(2,2,1,'ssh','192.0.2.1',NULL,NULL,'2026-02-27 12:00:00.000000','2026-02-27 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(3,2,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-05 12:00:00.000000','2026-03-05 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(4,1,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(5,1,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(6,2,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(7,1,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(8,2,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(9,2,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(10,1,1,'ssh','192.0.2.1',NULL,NULL,'2026-03-10 12:00:00.000000',NULL,NULL);
CREATE TABLE correction (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account_id INTEGER NOT NULL,
	season_id INTEGER NOT NULL,
	at DATETIME NOT NULL,
	day DATE NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	games_left INTEGER NOT NULL,
	last_played DATE,
	CONSTRAINT fk_correction_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_correction_season_id FOREIGN KEY(season_id) REFERENCES season (id)
);
INSERT INTO "correction" VALUES(1,2,3,'2026-03-10 12:00:00.000000','2026-03-10',15,0,0,2,NULL);
CREATE TABLE daily_deal (
	game VARCHAR NOT NULL,
	day DATE NOT NULL,
	cards VARCHAR NOT NULL,
	CONSTRAINT pk_daily_deal PRIMARY KEY (game, day)
);
INSERT INTO "daily_deal" VALUES('tripeaks','2026-03-10','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H');
CREATE TABLE day_total (
	account_id INTEGER NOT NULL,
	game VARCHAR NOT NULL,
	day DATE NOT NULL,
	made_up BOOLEAN NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	CONSTRAINT pk_day_total PRIMARY KEY (account_id, game, day, made_up),
	CONSTRAINT fk_day_total_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "day_total" VALUES(1,'backhouse','2026-03-10',0,13800,2,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2026-02-27',0,2000,1,1);
INSERT INTO "day_total" VALUES(1,'tripeaks','2026-03-08',1,40,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2026-03-10',0,20,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2026-02-27',0,30,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2026-03-05',0,50,1,0);
CREATE TABLE door_identity (
	board VARCHAR NOT NULL,
	external_id VARCHAR NOT NULL,
	account_id INTEGER NOT NULL,
	CONSTRAINT pk_door_identity PRIMARY KEY (board, external_id),
	CONSTRAINT fk_door_identity_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "door_identity" VALUES('bbs','7',2);
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	kind VARCHAR NOT NULL,
	actor VARCHAR NOT NULL,
	text VARCHAR NOT NULL
);
INSERT INTO "event" VALUES(1,'2026-02-27 12:00:00.000000','account','nightowl','signed up from 192.0.2.7');
INSERT INTO "event" VALUES(2,'2026-02-27 12:00:00.000000','account','Zoë','first came in through bbs');
INSERT INTO "event" VALUES(3,'2026-02-27 12:00:00.000000','news','nightowl','won a game of TriPeaks');
CREATE TABLE game (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	game VARCHAR NOT NULL,
	mode VARCHAR NOT NULL,
	account_id INTEGER,
	season_id INTEGER,
	day DATE NOT NULL,
	dealt_on DATE NOT NULL,
	face_down BOOLEAN NOT NULL,
	cards VARCHAR NOT NULL,
	moves VARCHAR NOT NULL,
	score INTEGER NOT NULL,
	free_games INTEGER NOT NULL,
	voided BOOLEAN NOT NULL,
	dealt_in INTEGER,
	held_by INTEGER,
	started_at DATETIME NOT NULL,
	ended_at DATETIME,
	ending VARCHAR,
	CONSTRAINT fk_game_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_game_season_id FOREIGN KEY(season_id) REFERENCES season (id)
);
INSERT INTO "game" VALUES(1,'tripeaks','scored',1,1,'2026-02-27','2026-02-27',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,1,NULL,'2026-02-27 12:00:00.000000','2026-02-27 12:00:00.000000','won');
INSERT INTO "game" VALUES(2,'tripeaks','scored',2,1,'2026-02-27','2026-02-27',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,2,NULL,'2026-02-27 12:00:00.000000','2026-02-27 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(3,'tripeaks','scored',2,2,'2026-03-05','2026-03-05',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20',50,0,0,3,NULL,'2026-03-05 12:00:00.000000','2026-03-05 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(4,'tripeaks','scored',1,3,'2026-03-10','2026-03-10',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,4,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(5,'tripeaks','scored',1,3,'2026-03-08','2026-03-10',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23',40,0,0,5,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(6,'tripeaks','scored',2,3,'2026-03-10','2026-03-10',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19',60,0,1,6,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(7,'backhouse','scored',1,4,'2026-03-10','2026-03-10',0,'2S 7S 9S 8S KH 4H TH TC KS 5D QD 8H 3C JH 8D AS QC KD 7H JS TS 6S AC 6H 4D 4S 3D QS 7C 5H 3S 3H 9H JC 4C 5C KC AD 2H QH 6D 8C TD 6C JD 7D 9C 2C 2D AH 5S 9D','2 d d d s d d d t 2 d d d 2 d t 2 d d 2 4 d d t 2 d d d d d d d d d d d 2 2 d d d d d d 2 d d d d 2 d 2 d d 2 d 4 d d d d 2 d 2 d d 4 d d 2 d d d d 2 2',13600,0,0,7,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','stuck');
INSERT INTO "game" VALUES(8,'tripeaks','daily',2,NULL,'2026-03-10','2026-03-10',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21',70,0,0,8,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(9,'tripeaks','practice',2,NULL,'2026-03-10','2026-03-10',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,9,NULL,'2026-03-10 12:00:00.000000','2026-03-10 12:00:00.000000','resigned');
INSERT INTO "game" VALUES(10,'backhouse','scored',1,4,'2026-03-10','2026-03-10',0,'5S QS QC TD 4S JD 3D 2S JH QH KS 9S AS 4D 5D 6D KH 6C 8C 4H 9D 2C 7H 7C 4C 2D AD AH 8D 6S 3H 5C 6H 3C KC JC TH 8S 9C KD 9H AC 2H 7S QD 5H 8H TC JS 7D TS 3S','s d d d 2',200,0,0,10,10,'2026-03-10 12:00:00.000000',NULL,NULL);
CREATE TABLE node (
	number INTEGER NOT NULL,
	call_id INTEGER NOT NULL,
	process_id INTEGER NOT NULL,
	doing VARCHAR NOT NULL,
	game_id INTEGER,
	watching INTEGER,
	CONSTRAINT pk_node PRIMARY KEY (number),
	CONSTRAINT fk_node_call_id FOREIGN KEY(call_id) REFERENCES call (id) ON DELETE CASCADE,
	CONSTRAINT fk_node_process_id FOREIGN KEY(process_id) REFERENCES process (id) ON DELETE CASCADE,
	CONSTRAINT uq_node_call_id UNIQUE (call_id)
);
INSERT INTO "node" VALUES(1,10,10,'Arriving',NULL,NULL);
CREATE TABLE notice (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	kind VARCHAR NOT NULL,
	text VARCHAR NOT NULL,
	call_id INTEGER,
	account_id INTEGER,
	game_id INTEGER
);
INSERT INTO "notice" VALUES(1,'2026-02-27 12:00:00.000000','news','nightowl won a game of TriPeaks',NULL,1,NULL);
INSERT INTO "notice" VALUES(2,'2026-03-05 12:00:00.000000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(3,'2026-03-10 12:00:00.000000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(4,'2026-03-10 12:00:00.000000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(5,'2026-03-10 12:00:00.000000','bans','',NULL,NULL,NULL);
CREATE TABLE process (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	kind VARCHAR NOT NULL,
	pid INTEGER NOT NULL,
	seen_at DATETIME NOT NULL
);
INSERT INTO "process" VALUES(10,'ssh',4242,'2026-03-10 12:00:00.000000');
CREATE TABLE public_key (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account_id INTEGER NOT NULL,
	fingerprint VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	comment VARCHAR NOT NULL,
	added_at DATETIME NOT NULL,
	CONSTRAINT fk_public_key_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT uq_public_key_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "public_key" VALUES(1,1,'SHA256:h0OqKWF/LWQbjy6txFoSigt6GdNqb7L4RPuAlCVIER8','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGYfyNHP+ATO4XIqKQmKD0BYhWAzEkL6Ha6KLYcuncl6','laptop','2026-02-27 12:00:00.000000');
CREATE TABLE reset (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	all_time BOOLEAN NOT NULL,
	undone_at DATETIME
);
INSERT INTO "reset" VALUES(1,'2026-03-05 12:00:00.000000',0,NULL);
CREATE TABLE season (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	game VARCHAR NOT NULL,
	month DATE NOT NULL,
	first_day DATE NOT NULL,
	started_by INTEGER,
	ended_by INTEGER,
	put_away_by INTEGER,
	CONSTRAINT fk_season_ended_by FOREIGN KEY(ended_by) REFERENCES reset (id),
	CONSTRAINT fk_season_put_away_by FOREIGN KEY(put_away_by) REFERENCES reset (id),
	CONSTRAINT fk_season_started_by FOREIGN KEY(started_by) REFERENCES reset (id)
);
INSERT INTO "season" VALUES(1,'tripeaks','2026-02-01','2026-02-01',NULL,NULL,NULL);
INSERT INTO "season" VALUES(2,'tripeaks','2026-03-01','2026-03-01',NULL,1,NULL);
INSERT INTO "season" VALUES(3,'tripeaks','2026-03-01','2026-03-05',1,NULL,NULL);
INSERT INTO "season" VALUES(4,'backhouse','2026-03-01','2026-03-01',NULL,NULL,NULL);
CREATE TABLE season_total (
	account_id INTEGER NOT NULL,
	season_id INTEGER NOT NULL,
	game VARCHAR NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	CONSTRAINT pk_season_total PRIMARY KEY (account_id, season_id),
	CONSTRAINT fk_season_total_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_season_total_season_id FOREIGN KEY(season_id) REFERENCES season (id)
)
 WITHOUT ROWID

;
INSERT INTO "season_total" VALUES(1,1,'tripeaks',2000,1,1);
INSERT INTO "season_total" VALUES(1,3,'tripeaks',60,2,0);
INSERT INTO "season_total" VALUES(1,4,'backhouse',13800,2,0);
INSERT INTO "season_total" VALUES(2,1,'tripeaks',30,1,0);
INSERT INTO "season_total" VALUES(2,2,'tripeaks',50,1,0);
INSERT INTO "season_total" VALUES(2,3,'tripeaks',15,0,0);
CREATE INDEX ix_account_created_from ON account (created_from);
CREATE INDEX ix_account_ranked ON account (ranked);
CREATE INDEX ix_event_at ON event (at);
CREATE INDEX ix_call_account_id_ended_at ON call (account_id, ended_at);
CREATE INDEX ix_call_address ON call (address);
CREATE INDEX ix_call_started_at ON call (started_at);
CREATE INDEX ix_day_total_game_day_made_up_points_played_won ON day_total (game, day, made_up, points, played, won);
CREATE INDEX ix_door_identity_account_id ON door_identity (account_id);
CREATE INDEX ix_public_key_account_id ON public_key (account_id);
CREATE INDEX ix_season_game_month ON season (game, month);
CREATE INDEX ix_correction_account_id ON correction (account_id);
CREATE INDEX ix_correction_season_id ON correction (season_id);
CREATE INDEX daily_results ON game (day, game, mode, score, account_id, ending, voided, ended_at, season_id) WHERE ended_at IS NOT NULL AND season_id IS NULL;
CREATE INDEX ended_games_by_score ON game (account_id, game, score) WHERE ended_at IS NOT NULL;
CREATE INDEX ix_game_account_id_game_mode_dealt_on ON game (account_id, game, mode, dealt_on);
CREATE INDEX ix_game_day_game_mode ON game (day, game, mode);
CREATE INDEX ix_game_season_id ON game (season_id);
CREATE UNIQUE INDEX one_open_game ON game (account_id, game, mode) WHERE ended_at IS NULL;
CREATE INDEX ix_node_process_id ON node (process_id);
CREATE INDEX ix_node_watching ON node (watching);
CREATE INDEX ix_season_total_season_id_points ON season_total (season_id, points);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('account',2);
INSERT INTO "sqlite_sequence" VALUES('event',3);
INSERT INTO "sqlite_sequence" VALUES('public_key',1);
INSERT INTO "sqlite_sequence" VALUES('process',10);
INSERT INTO "sqlite_sequence" VALUES('call',10);
INSERT INTO "sqlite_sequence" VALUES('season',4);
INSERT INTO "sqlite_sequence" VALUES('game',10);
INSERT INTO "sqlite_sequence" VALUES('notice',5);
INSERT INTO "sqlite_sequence" VALUES('reset',1);
INSERT INTO "sqlite_sequence" VALUES('correction',1);
INSERT INTO "sqlite_sequence" VALUES('ban',1);
COMMIT;
