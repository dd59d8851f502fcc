PRAGMA application_id = 0;
PRAGMA user_version = 0;
PRAGMA journal_mode = wal;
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
INSERT INTO "account" VALUES(1,'Ada','ada','$argon2id$v=19$m=19456,t=2,p=1$i0QOMy5IUjZ4b1a1WIKv5Q$GiV6kImsGWIUHg2MySkSKg1V8q20lS5ionX+mWuuGCI',0,1,'{}','2025-03-03 00:10:14.250000',NULL);
INSERT INTO "account" VALUES(2,'Bob','bob','$argon2id$v=19$m=19456,t=2,p=1$fc5JThue326O2Q6mgJ/FWw$82tCqb/nbuiB8X5PGEYoEa+/r5fBmaXMEW6dfdXUcP0',0,1,'{}','2025-03-03 00:10:28.250000','192.0.2.7');
INSERT INTO "account" VALUES(3,'Zoë Marsh','zoë marsh','$argon2id$v=19$m=19456,t=2,p=1$MIsLz+vdueQyfVxZ9VmlbQ$WzLbX+Hr00MJyS9G/0TqFbs8mC+OvvntwT9rstmiV5w',0,1,'{"charset": null, "colours": null, "suit_letters": null, "mouse": null, "four_colour": false, "text_mode": true, "news": false, "watchable": false, "winnable_practice": false, "guided": ["tripeaks"]}','2025-03-03 00:10:28.250000','2001:db8::/64');
INSERT INTO "account" VALUES(4,'Cy','cy',NULL,0,1,'{"charset": "cp437", "colours": 16, "suit_letters": true, "mouse": false, "four_colour": true, "text_mode": false, "news": true, "watchable": true, "winnable_practice": true, "guided": []}','2025-03-03 00:10:42.250000',NULL);
INSERT INTO "account" VALUES(5,'Dee Dee','dee dee',NULL,0,0,'{}','2025-03-03 00:10:49.250000',NULL);
INSERT INTO "account" VALUES(6,'Mallory','mallory',NULL,1,1,'{}','2025-03-03 00:10:56.250000',NULL);
INSERT INTO "account" VALUES(8,'Night Owl','night owl',NULL,0,1,'{}','2025-03-03 00:11:03.250000',NULL);
INSERT INTO "account" VALUES(9,'Ada (harbour)','ada (harbour)',NULL,0,1,'{}','2025-03-03 00:11:03.250000',NULL);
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
INSERT INTO "ban" VALUES(1,'203.0.113.0/24','Guessing passwords','2025-04-18 00:12:48.250000',NULL);
INSERT INTO "ban" VALUES(2,'198.51.100.99/32','','2025-04-18 00:12:55.250000','2025-04-25 00:12:55.250000');
INSERT INTO "ban" VALUES(3,'2001:db8:bad::/48','Floods','2025-04-18 00:13:02.250000','2035-04-06 00:13:02.250000');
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
INSERT INTO "call" VALUES(1,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-03-04 00:12:00.250000','2025-03-04 00:12:34.250000','goodbye');
INSERT INTO "call" VALUES(2,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-03-04 00:14:34.250000','2025-03-04 00:15:11.250000','goodbye');
INSERT INTO "call" VALUES(3,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-04 00:17:11.250000','2025-03-04 00:17:45.250000','goodbye');
INSERT INTO "call" VALUES(4,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-04 00:19:45.250000','2025-03-04 00:20:19.250000','goodbye');
INSERT INTO "call" VALUES(5,2,1,'door',NULL,'bbs',3,'2025-03-04 00:22:19.250000','2025-03-04 00:22:55.250000','goodbye');
INSERT INTO "call" VALUES(6,2,1,'door',NULL,'bbs',3,'2025-03-04 00:24:55.250000','2025-03-04 00:25:33.250000','goodbye');
INSERT INTO "call" VALUES(7,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-03-04 00:27:33.250000','2025-03-04 00:27:59.250000','goodbye');
INSERT INTO "call" VALUES(8,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-03-04 00:29:59.250000','2025-03-04 00:30:24.250000','goodbye');
INSERT INTO "call" VALUES(9,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-04 00:32:24.250000','2025-03-04 00:33:00.250000','goodbye');
INSERT INTO "call" VALUES(10,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-04 00:35:00.250000','2025-03-04 00:35:35.250000','goodbye');
INSERT INTO "call" VALUES(11,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-03-09 00:12:00.250000','2025-03-09 00:12:39.250000','goodbye');
INSERT INTO "call" VALUES(12,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-03-09 00:14:39.250000','2025-03-09 00:15:04.250000','goodbye');
INSERT INTO "call" VALUES(13,8,1,'door',NULL,'bbs',3,'2025-03-09 00:17:04.250000','2025-03-09 00:17:27.250000','goodbye');
INSERT INTO "call" VALUES(14,8,1,'door',NULL,'bbs',3,'2025-03-09 00:19:27.250000','2025-03-09 00:20:01.250000','goodbye');
INSERT INTO "call" VALUES(15,4,1,'ssh','198.51.100.4',NULL,NULL,'2025-03-09 00:22:01.250000','2025-03-09 00:22:30.250000','goodbye');
INSERT INTO "call" VALUES(16,9,1,'door',NULL,'harbour',3,'2025-03-17 00:12:00.250000','2025-03-17 00:12:24.250000','goodbye');
INSERT INTO "call" VALUES(17,9,1,'door',NULL,'harbour',3,'2025-03-17 00:14:24.250000','2025-03-17 00:14:46.250000','goodbye');
INSERT INTO "call" VALUES(18,5,1,'ssh','198.51.100.4',NULL,NULL,'2025-03-17 00:16:46.250000','2025-03-17 00:17:23.250000','goodbye');
INSERT INTO "call" VALUES(19,5,1,'ssh','198.51.100.4',NULL,NULL,'2025-03-17 00:19:23.250000','2025-03-17 00:19:44.250000','goodbye');
INSERT INTO "call" VALUES(20,6,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-17 00:21:44.250000','2025-03-17 00:22:23.250000','goodbye');
INSERT INTO "call" VALUES(21,6,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-17 00:24:23.250000','2025-03-17 00:24:55.250000','goodbye');
INSERT INTO "call" VALUES(22,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-03-18 00:12:00.250000','2025-03-18 00:12:34.250000','goodbye');
INSERT INTO "call" VALUES(23,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-03-18 00:14:34.250000','2025-03-18 00:15:13.250000','goodbye');
INSERT INTO "call" VALUES(24,4,1,'ssh','198.51.100.4',NULL,NULL,'2025-03-18 00:17:13.250000','2025-03-18 00:17:38.250000','hung up');
INSERT INTO "call" VALUES(25,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-04-04 00:12:00.250000','2025-04-04 00:12:39.250000','goodbye');
INSERT INTO "call" VALUES(26,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-04-04 00:14:39.250000','2025-04-04 00:14:59.250000','goodbye');
INSERT INTO "call" VALUES(27,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-04 00:16:59.250000','2025-04-04 00:17:35.250000','goodbye');
INSERT INTO "call" VALUES(28,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-04 00:19:35.250000','2025-04-04 00:19:57.250000','goodbye');
INSERT INTO "call" VALUES(29,2,1,'door',NULL,'bbs',3,'2025-04-04 00:21:57.250000','2025-04-04 00:22:18.250000','goodbye');
INSERT INTO "call" VALUES(30,2,1,'door',NULL,'bbs',3,'2025-04-04 00:24:18.250000','2025-04-04 00:24:39.250000','goodbye');
INSERT INTO "call" VALUES(31,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-04-04 00:26:39.250000','2025-04-04 00:27:05.250000','goodbye');
INSERT INTO "call" VALUES(32,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-04-04 00:29:05.250000','2025-04-04 00:29:32.250000','goodbye');
INSERT INTO "call" VALUES(33,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-04 00:31:32.250000','2025-04-04 00:32:11.250000','goodbye');
INSERT INTO "call" VALUES(34,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-04 00:34:11.250000','2025-04-04 00:34:31.250000','goodbye');
INSERT INTO "call" VALUES(35,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-04-09 00:12:00.250000','2025-04-09 00:12:34.250000','goodbye');
INSERT INTO "call" VALUES(36,8,1,'door',NULL,'bbs',3,'2025-04-09 00:14:34.250000','2025-04-09 00:15:04.250000','goodbye');
INSERT INTO "call" VALUES(37,4,1,'ssh','198.51.100.4',NULL,NULL,'2025-04-09 00:17:04.250000','2025-04-09 00:17:38.250000','goodbye');
INSERT INTO "call" VALUES(38,9,1,'door',NULL,'harbour',3,'2025-04-17 00:12:00.250000','2025-04-17 00:12:38.250000','goodbye');
INSERT INTO "call" VALUES(39,5,1,'ssh','198.51.100.4',NULL,NULL,'2025-04-17 00:14:38.250000','2025-04-17 00:15:04.250000','goodbye');
INSERT INTO "call" VALUES(40,6,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-17 00:17:04.250000','2025-04-17 00:17:40.250000','goodbye');
INSERT INTO "call" VALUES(41,6,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-18 00:12:00.250000','2025-04-18 00:12:27.250000','goodbye');
INSERT INTO "call" VALUES(42,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-04-20 00:12:07.250000','2025-04-20 00:12:36.250000','goodbye');
INSERT INTO "call" VALUES(43,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-04-20 00:14:36.250000','2025-04-20 00:15:11.250000','goodbye');
INSERT INTO "call" VALUES(44,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-02 00:12:00.250000','2025-05-02 00:12:20.250000','goodbye');
INSERT INTO "call" VALUES(45,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-02 00:14:20.250000','2025-05-02 00:14:42.250000','goodbye');
INSERT INTO "call" VALUES(46,8,1,'door',NULL,'bbs',3,'2025-05-02 00:16:42.250000','2025-05-02 00:17:16.250000','goodbye');
INSERT INTO "call" VALUES(47,8,1,'door',NULL,'bbs',3,'2025-05-02 00:19:16.250000','2025-05-02 00:19:44.250000','goodbye');
INSERT INTO "call" VALUES(48,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-05-02 00:21:44.250000','2025-05-02 00:22:17.250000','goodbye');
INSERT INTO "call" VALUES(49,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-05-02 00:24:17.250000','2025-05-02 00:24:54.250000','goodbye');
INSERT INTO "call" VALUES(50,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:12:07.250000','2025-05-12 00:12:29.250000','goodbye');
INSERT INTO "call" VALUES(51,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:14:36.250000','2025-05-12 00:15:04.250000','goodbye');
INSERT INTO "call" VALUES(52,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:17:11.250000','2025-05-12 00:17:41.250000','goodbye');
INSERT INTO "call" VALUES(53,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:19:48.250000','2025-05-12 00:20:15.250000','goodbye');
INSERT INTO "call" VALUES(54,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:22:22.250000','2025-05-12 00:22:58.250000','goodbye');
INSERT INTO "call" VALUES(55,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:25:05.250000','2025-05-12 00:25:34.250000','goodbye');
INSERT INTO "call" VALUES(56,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:27:41.250000','2025-05-12 00:28:01.250000','goodbye');
INSERT INTO "call" VALUES(57,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:30:08.250000','2025-05-12 00:30:30.250000','goodbye');
INSERT INTO "call" VALUES(58,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:32:37.250000','2025-05-12 00:33:15.250000','goodbye');
INSERT INTO "call" VALUES(59,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:35:22.250000','2025-05-12 00:35:45.250000','goodbye');
INSERT INTO "call" VALUES(60,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:37:52.250000','2025-05-12 00:38:24.250000','goodbye');
INSERT INTO "call" VALUES(61,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:40:31.250000','2025-05-12 00:40:54.250000','goodbye');
INSERT INTO "call" VALUES(62,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:43:01.250000','2025-05-12 00:43:30.250000','goodbye');
INSERT INTO "call" VALUES(63,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:45:37.250000','2025-05-12 00:46:09.250000','goodbye');
INSERT INTO "call" VALUES(64,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:48:16.250000','2025-05-12 00:48:38.250000','goodbye');
INSERT INTO "call" VALUES(65,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-12 00:50:38.250000','2025-05-12 00:50:58.250000','goodbye');
INSERT INTO "call" VALUES(66,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-13 00:12:07.250000','2025-05-13 00:12:27.250000','goodbye');
INSERT INTO "call" VALUES(67,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-25 00:12:00.250000','2025-05-25 00:12:26.250000','goodbye');
INSERT INTO "call" VALUES(68,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-25 00:14:26.250000','2025-05-25 00:14:52.250000','goodbye');
INSERT INTO "call" VALUES(69,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-25 00:16:52.250000','2025-05-25 00:17:13.250000','goodbye');
INSERT INTO "call" VALUES(70,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-25 00:19:13.250000','2025-05-25 00:19:48.250000','goodbye');
INSERT INTO "call" VALUES(71,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-25 00:21:48.250000','2025-05-25 00:22:20.250000','goodbye');
INSERT INTO "call" VALUES(72,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-26 00:12:00.250000','2025-05-26 00:12:32.250000','goodbye');
INSERT INTO "call" VALUES(73,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-26 00:14:32.250000','2025-05-26 00:15:05.250000','hung up');
INSERT INTO "call" VALUES(74,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-05-26 00:17:05.250000','2025-05-26 00:17:27.250000','hung up');
INSERT INTO "call" VALUES(75,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-26 00:19:27.250000','2025-05-26 00:20:05.250000','hung up');
INSERT INTO "call" VALUES(76,2,1,'ssh','192.0.2.7',NULL,NULL,'2025-05-26 00:22:05.250000','2025-05-26 00:22:31.250000','hung up');
INSERT INTO "call" VALUES(77,8,1,'door',NULL,'bbs',3,'2025-05-26 00:24:31.250000','2025-05-26 00:24:59.250000','goodbye');
INSERT INTO "call" VALUES(78,3,1,'ssh','2001:db8::7',NULL,NULL,'2025-05-26 00:26:59.250000','2025-05-26 00:27:29.250000','hung up');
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
INSERT INTO "correction" VALUES(1,2,8,'2025-05-02 00:25:01.250000','2025-05-02',-500,2,0,0,NULL);
INSERT INTO "correction" VALUES(2,8,9,'2025-05-02 00:25:08.250000','2025-05-02',0,0,0,5,'2025-05-01');
INSERT INTO "correction" VALUES(3,2,9,'2025-05-13 00:10:07.250000','2025-05-13',0,0,0,-5,NULL);
CREATE TABLE daily_deal (
	game VARCHAR NOT NULL,
	day DATE NOT NULL,
	cards VARCHAR NOT NULL,
	CONSTRAINT pk_daily_deal PRIMARY KEY (game, day)
);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-03-04','9D 8C AS QH QD 5C JH TH 2D 7S 6C 5D JD 6D 4S 9H QS 4H 2S 7C 3C AH TC AC 7D KS 3H 6H AD 4C 2C 7H 6S KH JS 3S TD 2H 9S JC 3D 8H 5H 8D 9C 5S 8S KC 4D QC TS KD');
INSERT INTO "daily_deal" VALUES('backhouse','2025-03-04','7C AD 3S 8D 3C 2C AC 6D KH TS 3H KD 4S 2S 5C QH AS 4H 8C 4D QS 5S 7D QD 5D TD 3D 9D QC 9C 6C 2H KS TC 9H 8H JD 8S 6H JH 2D 7H 5H JS 4C JC 9S 7S AH KC 6S TH');
INSERT INTO "daily_deal" VALUES('tripeaks','2025-04-04','9C KD 7S 7C 9S JD 5C 3S 9H 8S 5S TH 7H QH 2C 7D 3H KS TC JS 8H 9D 2S AH TS 3D QS QD JC QC 6H 6C AS KC 2D 6D 4C 5H 3C JH 4D 4S 5D AC 6S 2H 8D KH 4H AD 8C TD');
INSERT INTO "daily_deal" VALUES('backhouse','2025-04-04','2C JS 2H KH 5S QS 5D JD AH KD TS 4H 4C 7C 5H 3C AC JH 8C 9C TD 7S 7H 4S 6D 8D QC 3D 6H 8H 7D 6S AS QH 3H 6C 9D KC TH 8S 4D 3S 2D 5C AD 2S QD TC JC KS 9H 9S');
INSERT INTO "daily_deal" VALUES('tripeaks','2025-05-25','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H');
INSERT INTO "daily_deal" VALUES('tripeaks','2025-05-26','7S TH 4H AC KH JC JS 2H 9H 8C KC TS 3D 7D AD 8H 6D 9S 4D TD 5D TC 2C 2S 6S 3H 8D QD 2D KS 7C 3C 8S JD 5H 4C 4S 5S QH 7H JH AH QC KD QS 6H 6C AS 3S 9D 5C 9C');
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
INSERT INTO "day_total" VALUES(1,'backhouse','2025-03-04',0,21000,1,0);
INSERT INTO "day_total" VALUES(2,'backhouse','2025-03-04',0,34600,2,0);
INSERT INTO "day_total" VALUES(3,'backhouse','2025-03-09',0,13600,1,0);
INSERT INTO "day_total" VALUES(8,'backhouse','2025-03-09',0,21000,1,0);
INSERT INTO "day_total" VALUES(5,'backhouse','2025-03-17',0,7200,1,0);
INSERT INTO "day_total" VALUES(6,'backhouse','2025-03-17',0,13600,1,0);
INSERT INTO "day_total" VALUES(9,'backhouse','2025-03-17',0,31200,1,1);
INSERT INTO "day_total" VALUES(3,'backhouse','2025-03-18',0,31200,1,1);
INSERT INTO "day_total" VALUES(1,'backhouse','2025-04-04',0,21000,1,0);
INSERT INTO "day_total" VALUES(2,'backhouse','2025-04-04',0,34600,2,0);
INSERT INTO "day_total" VALUES(2,'backhouse','2025-05-02',0,13400,1,0);
INSERT INTO "day_total" VALUES(3,'backhouse','2025-05-02',0,13400,1,0);
INSERT INTO "day_total" VALUES(8,'backhouse','2025-05-02',0,13400,1,0);
INSERT INTO "day_total" VALUES(2,'backhouse','2025-05-05',1,7400,1,0);
INSERT INTO "day_total" VALUES(1,'backhouse','2025-05-25',0,13600,1,0);
INSERT INTO "day_total" VALUES(1,'backhouse','2025-05-26',0,200,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-03-04',0,1240,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2025-03-04',0,4000,2,2);
INSERT INTO "day_total" VALUES(4,'tripeaks','2025-03-09',0,1240,1,0);
INSERT INTO "day_total" VALUES(3,'tripeaks','2025-03-09',0,1250,1,0);
INSERT INTO "day_total" VALUES(8,'tripeaks','2025-03-09',0,2000,1,1);
INSERT INTO "day_total" VALUES(9,'tripeaks','2025-03-17',0,760,1,0);
INSERT INTO "day_total" VALUES(5,'tripeaks','2025-03-17',0,1240,1,0);
INSERT INTO "day_total" VALUES(6,'tripeaks','2025-03-17',0,1250,1,0);
INSERT INTO "day_total" VALUES(4,'tripeaks','2025-03-18',0,60,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2025-03-18',0,2000,1,1);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-04-04',0,1270,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2025-04-04',0,4000,2,2);
INSERT INTO "day_total" VALUES(4,'tripeaks','2025-04-09',0,1240,1,0);
INSERT INTO "day_total" VALUES(8,'tripeaks','2025-04-09',0,1270,1,0);
INSERT INTO "day_total" VALUES(3,'tripeaks','2025-04-09',0,2000,1,1);
INSERT INTO "day_total" VALUES(9,'tripeaks','2025-04-17',0,740,1,0);
INSERT INTO "day_total" VALUES(5,'tripeaks','2025-04-17',0,750,1,0);
INSERT INTO "day_total" VALUES(6,'tripeaks','2025-04-17',0,1260,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-04-20',0,80,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2025-04-20',0,1260,1,0);
INSERT INTO "day_total" VALUES(8,'tripeaks','2025-05-02',0,690,1,0);
INSERT INTO "day_total" VALUES(3,'tripeaks','2025-05-02',0,1260,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks','2025-05-02',0,2000,1,1);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-05-07',1,2020,2,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-05-12',0,17460,14,4);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-05-25',0,2000,1,1);
INSERT INTO "day_total" VALUES(3,'tripeaks','2025-05-26',0,20,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks','2025-05-26',0,60,1,0);
INSERT INTO "day_total" VALUES(8,'tripeaks','2025-05-26',0,2000,1,1);
CREATE TABLE door_identity (
	board VARCHAR NOT NULL,
	external_id VARCHAR NOT NULL,
	account_id INTEGER NOT NULL,
	CONSTRAINT pk_door_identity PRIMARY KEY (board, external_id),
	CONSTRAINT fk_door_identity_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "door_identity" VALUES('bbs','user:7',2);
INSERT INTO "door_identity" VALUES('bbs','12:night owl',8);
INSERT INTO "door_identity" VALUES('harbour','3:ada',9);
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	kind VARCHAR NOT NULL,
	actor VARCHAR NOT NULL,
	text VARCHAR NOT NULL
);
INSERT INTO "event" VALUES(1,'2025-03-03 00:10:07.250000','sysop','sysop','init created ssh_host_ed25519_key, ssh_host_rsa_key and ansi');
INSERT INTO "event" VALUES(2,'2025-03-03 00:10:14.250000','sysop','sysop','added "Ada"');
INSERT INTO "event" VALUES(3,'2025-03-03 00:10:14.250000','sysop','sysop','gave "Ada" the key SHA256:F93TPSwOonCeqQ2tl/FdUhokZVYWOu/qW5GSeZrpzXw');
INSERT INTO "event" VALUES(4,'2025-03-03 00:10:21.250000','sysop','sysop','gave "Ada" the key SHA256:7kLZBCRtxYjbKoZVIWxjqjdfVWvkhcWVH7cag6uowrs');
INSERT INTO "event" VALUES(5,'2025-03-03 00:10:28.250000','sysop','sysop','set the password of "Ada"');
INSERT INTO "event" VALUES(6,'2025-03-03 00:10:28.250000','account','Bob','signed up from 192.0.2.7');
INSERT INTO "event" VALUES(7,'2025-03-03 00:10:28.250000','account','Zoë Marsh','signed up from 2001:db8::7');
INSERT INTO "event" VALUES(8,'2025-03-03 00:10:35.250000','sysop','sysop','gave "Zoë Marsh" the key SHA256:ftozbHWf0g06zqAPbJSEvDtchC3AjzzeEBi4ZUrJ75Q');
INSERT INTO "event" VALUES(9,'2025-03-03 00:10:42.250000','sysop','sysop','added "Cy"');
INSERT INTO "event" VALUES(10,'2025-03-03 00:10:42.250000','sysop','sysop','gave "Cy" the key SHA256:lJrtny5GgwjmVcepLCQrLxN8j/a/GzlCDXo+7H7jtGk');
INSERT INTO "event" VALUES(11,'2025-03-03 00:10:49.250000','sysop','sysop','added "Dee"');
INSERT INTO "event" VALUES(12,'2025-03-03 00:10:49.250000','sysop','sysop','gave "Dee" the key SHA256:aZ9aaVBvd8CxZDiC3x1KCctuo3fubwWGkRbmA6VEsEY');
INSERT INTO "event" VALUES(13,'2025-03-03 00:10:56.250000','sysop','sysop','added "Mallory"');
INSERT INTO "event" VALUES(14,'2025-03-03 00:10:56.250000','sysop','sysop','gave "Mallory" the key SHA256:1T3f42yTBCl7WHn5Mzw7C5B4gr/rULdrYyndv9gj48Q');
INSERT INTO "event" VALUES(15,'2025-03-03 00:11:03.250000','account','Bob (bbs)','first came in through bbs');
INSERT INTO "event" VALUES(16,'2025-03-03 00:11:03.250000','account','Night Owl','first came in through bbs');
INSERT INTO "event" VALUES(17,'2025-03-03 00:11:03.250000','account','Ada (harbour)','first came in through harbour');
INSERT INTO "event" VALUES(18,'2025-03-04 00:17:45.250000','news','Bob','took the lead in TriPeaks with 2,000');
INSERT INTO "event" VALUES(19,'2025-03-04 00:22:55.250000','news','Bob (bbs)','won a game of TriPeaks');
INSERT INTO "event" VALUES(20,'2025-03-04 00:27:59.250000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(21,'2025-03-04 00:33:00.250000','news','Bob','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(22,'2025-03-09 00:17:27.250000','news','Night Owl','won a game of TriPeaks');
INSERT INTO "event" VALUES(23,'2025-03-17 00:14:46.250000','news','Ada (harbour)','took the lead in Back-house with 31,200');
INSERT INTO "event" VALUES(24,'2025-03-18 00:12:34.250000','news','Bob','took the lead in TriPeaks with 4,000');
INSERT INTO "event" VALUES(25,'2025-03-18 00:15:13.250000','news','Zoë Marsh','took the lead in Back-house with 44,800');
INSERT INTO "event" VALUES(26,'2025-03-19 00:10:07.250000','sysop','sysop','reset TriPeaks: Won by "Bob" with 4,000 points. Put away all records and 1 season.');
INSERT INTO "event" VALUES(27,'2025-03-19 00:10:07.250000','sysop','sysop','reset Back-house: Won by "Zoë Marsh" with 44,800 points. Put away all records and 1 season.');
INSERT INTO "event" VALUES(28,'2025-03-19 00:10:14.250000','sysop','sysop','undid the all-time reset of 2025-03-19 00:10 in TriPeaks and Back-house');
INSERT INTO "event" VALUES(29,'2025-04-04 00:17:35.250000','news','Bob','took the lead in TriPeaks with 2,000');
INSERT INTO "event" VALUES(30,'2025-04-04 00:22:18.250000','news','Bob (bbs)','won a game of TriPeaks');
INSERT INTO "event" VALUES(31,'2025-04-09 00:12:34.250000','news','Zoë Marsh','won a game of TriPeaks');
INSERT INTO "event" VALUES(32,'2025-04-18 00:12:27.250000','news','Mallory','took the lead in TriPeaks with 3,260');
INSERT INTO "event" VALUES(33,'2025-04-18 00:12:34.250000','sysop','sysop','voided game 41: TriPeaks, 2,000 points for "Mallory"');
INSERT INTO "event" VALUES(34,'2025-04-18 00:12:41.250000','sysop','sysop','edited "Mallory": locked');
INSERT INTO "event" VALUES(35,'2025-04-18 00:12:48.250000','sysop','sysop','banned 203.0.113.0/24 for good: Guessing passwords');
INSERT INTO "event" VALUES(36,'2025-04-18 00:12:55.250000','sysop','sysop','banned 198.51.100.99 until 2025-04-25 00:12');
INSERT INTO "event" VALUES(37,'2025-04-18 00:13:02.250000','sysop','sysop','banned 2001:db8:bad::/48 until 2035-04-06 00:13: Floods');
INSERT INTO "event" VALUES(38,'2025-04-20 00:10:07.250000','sysop','sysop','reset TriPeaks: Won by "Bob", "Bob (bbs)" and "Zoë Marsh" with 2,000 points.');
INSERT INTO "event" VALUES(39,'2025-04-21 00:10:07.250000','sysop','sysop','linked "Bob (bbs)" to "Bob", with 4 games, 4 calls and 1 BBS link');
INSERT INTO "event" VALUES(40,'2025-04-21 00:10:14.250000','sysop','sysop','edited "Dee": renamed "Dee Dee"; unranked');
INSERT INTO "event" VALUES(41,'2025-05-02 00:12:20.250000','news','Bob','won a game of TriPeaks');
INSERT INTO "event" VALUES(42,'2025-05-02 00:25:01.250000','sysop','sysop','edited "Bob": TriPeaks points 1,500 (was 2,000); TriPeaks games played 3 (was 1)');
INSERT INTO "event" VALUES(43,'2025-05-02 00:25:08.250000','sysop','sysop','edited "Night Owl": Back-house games left 9 (was 4); Back-house last played 2025-05-01 (was 2025-05-02)');
INSERT INTO "event" VALUES(44,'2025-05-12 00:12:29.250000','news','Ada','took the lead in TriPeaks with 2,000');
INSERT INTO "event" VALUES(45,'2025-05-12 00:17:41.250000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(46,'2025-05-12 00:40:54.250000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(47,'2025-05-12 00:43:30.250000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(48,'2025-05-13 00:10:07.250000','sysop','sysop','edited "Bob": Back-house games left 0 (was 5)');
INSERT INTO "event" VALUES(49,'2025-05-13 00:12:27.250000','news','Bob','took the lead in Back-house with 20,800');
INSERT INTO "event" VALUES(50,'2025-05-25 00:12:26.250000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(51,'2025-05-25 00:19:48.250000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(52,'2025-05-26 00:24:59.250000','news','Night Owl','won a game of TriPeaks');
INSERT INTO "event" VALUES(53,'2025-05-26 00:27:36.250000','sysop','sysop','added "Passing Through"');
INSERT INTO "event" VALUES(54,'2025-05-26 00:30:05.250000','sysop','sysop','deleted "Passing Through", with 1 game and 1 call');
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
INSERT INTO "game" VALUES(1,'tripeaks','scored',1,1,'2025-03-04','2025-03-04',0,'9C JH TS 5C 4D 8C 6H 3H 5H 3S QD AD 7C 7S 2C 4S 2H AC 6S 5D 2D 6D 4C 8H JC 9H AH KD 8D 7H QS KC AS 2S 9D 9S 8S JD 3D 5S KS 4H 6C TH QC 7D KH 3C TD QH TC JS','25 23 d 18 19 21 d 24 d 26 14 9 15 d 16 7 20 11 27 10 d 17 d d d d d 4 3 22 8 d d d d 12 d 0 2 d d d d d d d d',1240,0,0,1,NULL,'2025-03-04 00:12:00.250000','2025-03-04 00:12:34.250000','stuck');
INSERT INTO "game" VALUES(2,'backhouse','scored',1,2,'2025-03-04','2025-03-04',0,'2S 8S 6D 8C 9S 9D 7S 7H 2H 6S KC 7D JS QH 6H 4S KD 3C 5H 3D TH AD QS 6C QC 5D TD QD 4H 5S 9H 2D 4D 4C 3H KS 3S AH TS KH AC 8H JH 5C 7C 8D 2C JC 9C TC JD AS','d 2 d 2 d s d t 2 d d 4 d 4 d d 2 d d 2 d 2 d d d d 4 d 4 4 d d 2 d d 2 d 2 d d 2 d 2 2 d d 2 d 2 d 2',21000,1,0,2,NULL,'2025-03-04 00:14:34.250000','2025-03-04 00:15:11.250000','stuck');
INSERT INTO "game" VALUES(3,'tripeaks','scored',2,1,'2025-03-04','2025-03-04',0,'KD 7H TD JH JS 4H 5D 4S TH KH AC QD QS 9C 8H 5S AD 2H 4C 5H JD 6D 7S 7C 4D TS 3D QC AH 2S 3S 8S 8D JC 2D 9D 8C AS 3C 6S TC 6H 2C KC 5C 9H 6C 3H KS QH 9S 7D','d 26 18 19 21 22 d 24 d 23 14 13 25 20 11 9 10 d d 12 3 27 4 d 16 0 d d d 17 d 5 6 d 1 d d 15 7 d d d d 8 d d d d d 2',2000,1,0,3,NULL,'2025-03-04 00:17:11.250000','2025-03-04 00:17:45.250000','won');
INSERT INTO "game" VALUES(4,'backhouse','scored',2,2,'2025-03-04','2025-03-04',0,'TS KS 5D 3D JS 8C AS QC TD 6D 5C JC 2S 4D 8H 7S 9S 4S 4H 8D 6H QS 4C AC TC KC JH AD 7C 9C QH 5S KH JD QD 3H 8S 7D 9H 3C 2D AH 5H 7H TH 3S 2C 2H 9D 6S KD 6C','d 2 d 2 d d d 2 d d d d d 2 d d 2 d d s d d d t 2 2 d t 4 d d d d d 2 d 2 d 4 d d d d d 2 2 2 d d d 2 d d d 2 2 d d 2 d d d d 2 2 d d d d d d 2',13600,0,0,4,NULL,'2025-03-04 00:19:45.250000','2025-03-04 00:20:19.250000','stuck');
INSERT INTO "game" VALUES(5,'tripeaks','scored',2,1,'2025-03-04','2025-03-04',0,'5S JH 8D 4S 2S 2H 4C 7D 9C AD 7S 6S 5C AS 9S QH JC AH 4D KS AC 5D 3H 8S 2C 6D 7C 9H 2D 6C QS 8H 4H KC KD QC 3S 3D TC TH 5H TS JD 8C 9D TD QD 3C JS 6H 7H KH','20 19 d 10 23 26 25 21 11 d 16 d 27 d 22 4 13 24 17 d 15 d d d 18 12 d 5 9 d 8 d 14 d 3 0 6 d 1 d d 7 2',2000,1,0,5,NULL,'2025-03-04 00:22:19.250000','2025-03-04 00:22:55.250000','won');
INSERT INTO "game" VALUES(6,'backhouse','scored',2,2,'2025-03-04','2025-03-04',0,'6D 2C JC KC 8D JH 9C 9D 2H AD 5D 7C QD TH TD 9H 6H 8S 3D 5C 3C KH 7H 6C 3H 3S 2S 7S JS 7D 4D AS QC JD KS 4C TC 6S 4S 8H QH 8C 5H 9S QS TS AC 2D 5S AH 4H KD','d d 4 2 2 d 2 d 2 d d d d d d d d 2 d d 4 d 2 d d 2 d d d 2 d d 4 d d d d 2 4 d d d 2 d d 2 d d d d d d 2 2 d 2 d 2 d 2 2',21000,1,0,6,NULL,'2025-03-04 00:24:55.250000','2025-03-04 00:25:33.250000','stuck');
INSERT INTO "game" VALUES(7,'tripeaks','daily',1,NULL,'2025-03-04','2025-03-04',0,'9D 8C AS QH QD 5C JH TH 2D 7S 6C 5D JD 6D 4S 9H QS 4H 2S 7C 3C AH TC AC 7D KS 3H 6H AD 4C 2C 7H 6S KH JS 3S TD 2H 9S JC 3D 8H 5H 8D 9C 5S 8S KC 4D QC TS KD','18 20 d 26 d 21 25 16 d 27 11 17 d 19 10 9 d 3 d 4 d 8 23 d 0 22 12 d d d d d 24 13 5 14 d d 15 7 6 d 1 d d d 2',2000,1,0,7,NULL,'2025-03-04 00:27:33.250000','2025-03-04 00:27:59.250000','won');
INSERT INTO "game" VALUES(8,'backhouse','daily',1,NULL,'2025-03-04','2025-03-04',0,'7C AD 3S 8D 3C 2C AC 6D KH TS 3H KD 4S 2S 5C QH AS 4H 8C 4D QS 5S 7D QD 5D TD 3D 9D QC 9C 6C 2H KS TC 9H 8H JD 8S 6H JH 2D 7H 5H JS 4C JC 9S 7S AH KC 6S TH','d d d d d d d d 4 d d d d d 2 d 4 d 2 4 d d 2 d 2 d 2 d 2 d d d d d d 2 2 d 4 d 2 d d 4 4 d 2 d d d 2 2 2',21000,1,0,8,NULL,'2025-03-04 00:29:59.250000','2025-03-04 00:30:24.250000','stuck');
INSERT INTO "game" VALUES(9,'tripeaks','daily',2,NULL,'2025-03-04','2025-03-04',0,'9D 8C AS QH QD 5C JH TH 2D 7S 6C 5D JD 6D 4S 9H QS 4H 2S 7C 3C AH TC AC 7D KS 3H 6H AD 4C 2C 7H 6S KH JS 3S TD 2H 9S JC 3D 8H 5H 8D 9C 5S 8S KC 4D QC TS KD','18 20 d 26 d 21 25 16 d 27 11 17 d 19 10 9 d 3 d 4 d 8 23 d 0 22 12 d d d d d 24 13 5 14 d d 15 7 6 d 1 d d d 2',2000,1,0,9,NULL,'2025-03-04 00:32:24.250000','2025-03-04 00:33:00.250000','won');
INSERT INTO "game" VALUES(10,'backhouse','daily',2,NULL,'2025-03-04','2025-03-04',0,'7C AD 3S 8D 3C 2C AC 6D KH TS 3H KD 4S 2S 5C QH AS 4H 8C 4D QS 5S 7D QD 5D TD 3D 9D QC 9C 6C 2H KS TC 9H 8H JD 8S 6H JH 2D 7H 5H JS 4C JC 9S 7S AH KC 6S TH','d d d d d d d d 4 d d d d d 2 d 4 d 2 4 d d 2 d 2 d 2 d 2 d d d d d d 2 2 d 4 d 2 d d 4 4 d 2 d d d 2 2 2',21000,1,0,10,NULL,'2025-03-04 00:35:00.250000','2025-03-04 00:35:35.250000','stuck');
INSERT INTO "game" VALUES(11,'tripeaks','scored',3,1,'2025-03-09','2025-03-09',0,'3D 8D 6H 5S 5H 2D 7S AH 9D TH AS 5D 8S 4C 5C 7H JD JC JH AD 7D TC TD 9S 2H 2S QC 6C 4H 4S 3S JS 3C KH 4D KC QD QS QH 7C 6D 3H AC 8C 6S KS 9C TS KD 8H 9H 2C','d d 24 19 25 d 21 18 9 23 22 d 13 14 27 6 12 15 d 26 16 d d 7 5 d 17 d d d 1 8 d 20 2 11 d d d d d 10 d d d d d d',1250,0,0,11,NULL,'2025-03-09 00:12:00.250000','2025-03-09 00:12:39.250000','stuck');
INSERT INTO "game" VALUES(12,'backhouse','scored',3,2,'2025-03-09','2025-03-09',0,'8H 6C 4D 2S 7C 5D QS 9C AS 4S 7S 3H 3D QD 2H KD JC 8D TS 6S 6H 5H 9S 4C AD 7D 8S QH KS 9D TC 7H 8C KC JH AC 4H 9H AH TD JS QC 6D JD 5C 2C 5S 3C 3S KH TH 2D','d 2 d d 2 d d d d d d s d d 2 d d 2 d t 2 d t 2 d d d t 4 d d d d t 4 d d d 2 d d 4 d d 2 d 2 d d 2 d 2 d d d d d 2 d d d d d 2 d d s d d t 2 2 d d 4',13600,0,0,12,NULL,'2025-03-09 00:14:39.250000','2025-03-09 00:15:04.250000','stuck');
INSERT INTO "game" VALUES(13,'tripeaks','scored',8,1,'2025-03-09','2025-03-09',0,'7D QH TS 4D 5S 3H JC 9H TD 6H AH 8C AD JH QD AS 6D 7C 2C 2S AC 5D TC 9D QS JD 8D 5C 3C JS QC TH 4H KH 9S 8S 7S 4S 8H 7H 5H KC 6C 2H 6S 3S KS 9C 4C 2D KD 3D','18 20 19 10 d 22 23 26 d 13 24 25 14 6 d d 21 9 27 3 d 12 d 11 17 16 4 d 0 d d 5 d d d d 1 d d 15 d d d d 8 7 2',2000,1,0,13,NULL,'2025-03-09 00:17:04.250000','2025-03-09 00:17:27.250000','won');
INSERT INTO "game" VALUES(14,'backhouse','scored',8,2,'2025-03-09','2025-03-09',0,'AD TH AC 5D 2S KH 7H KC 4H 8S 8H AH 7D JC 3H 3S 6S JD JH JS QD 6D KS QS 4S AS 5H 9H TD 3C 3D 8C TC 7S 5S 5C QH 9D 4D 6H 2C 9S KD 6C TS 7C 9C 4C 2D 2H QC 8D','2 d d d 2 d 2 d d s d t 2 d d 2 d d d t 2 d 2 d d d d 2 d d 2 d d d d d d d d 2 d d d 2 d d d d 2 d 2 2 d d d 2 d d 2 d 2 4 d 4 d d 2 2 d d 4',21000,1,0,14,NULL,'2025-03-09 00:19:27.250000','2025-03-09 00:20:01.250000','stuck');
INSERT INTO "game" VALUES(15,'tripeaks','scored',4,1,'2025-03-09','2025-03-09',0,'6H JC 4H 7H 3C 5D TS 7C QH 2H 5C TD 3S 3H 2C QS 7S JH 6C KD 8S 7D TC 6S 4D KH 8C 9H 9C 9S 2S 4S QC 2D 8D 5S 8H AS QD 5H KC JD 6D 3D 4C TH JS AH KS AD 9D AC','20 21 18 d 11 27 22 d 12 24 d d 19 d d d 23 10 d d 9 4 14 13 d 25 15 d d d 6 d 3 0 5 d d d 1 d d d d d 26 16 d',1240,0,0,15,NULL,'2025-03-09 00:22:01.250000','2025-03-09 00:22:30.250000','stuck');
INSERT INTO "game" VALUES(16,'tripeaks','scored',9,1,'2025-03-17','2025-03-17',0,'7S 2D 4D AS KS 3D 4S 2C TS KD 8D 2H 8S 5D KC 5C JC 3H TC JS 4H 7H 6C JH QD 9H TD QS QC 8H QH 8C 4C 7C 9S 3C 7D 5S 6D 6H 3S 6S 5H AC 9C AD AH JD TH KH 9D 2S','19 18 23 24 9 27 14 d 21 22 13 6 d d 25 12 d 5 1 d d 26 16 d 20 15 d 10 d d d d 7 3 11 17 d d d 4 d 8 d d d d d d d',760,0,0,16,NULL,'2025-03-17 00:12:00.250000','2025-03-17 00:12:24.250000','stuck');
INSERT INTO "game" VALUES(17,'backhouse','scored',9,2,'2025-03-17','2025-03-17',0,'7S 8H 8S AS 3H 9D 4S 5D 8C TS QC 7C 2D KD KS 6H 9S QD JC QH 3D AH TC 7H 6S 6D KC 2S TH TD 9C QS JH 5H 4C 9H 3C AC JD KH AD 5S 6C 4D 5C 2C 2H JS 8D 3S 7D 4H','2 d 2 d d 2 2 4 s d d d d d 2 d d d d d d d 2 d 2 2 d 2 d d d d d d 2 4 d d d 2 2 d d 2 d 2 2 d d d 4 d d d 2 d d 2 d d d d d 2 4',31200,2,0,17,NULL,'2025-03-17 00:14:24.250000','2025-03-17 00:14:46.250000','won');
INSERT INTO "game" VALUES(18,'tripeaks','scored',5,1,'2025-03-17','2025-03-17',0,'TC 4S 9H 4C JH QD 4D 9C 6C 4H 3S 7D AC 3C JS TS 8H 6S KH 5D 8C AD TH 7C AS 3D 8D 5C JD QH 9D 3H 2D KC JC TD 7S 7H 2S 9S 6D 2H KS QS 5S QC 8S 6H 5H 2C AH KD','22 d 18 21 d 20 11 26 23 d d 12 d 24 d d 14 d d d 13 6 19 9 10 3 25 d 15 4 0 d 27 17 d d 5 d d 1 d d d d d d d',1240,0,0,18,NULL,'2025-03-17 00:16:46.250000','2025-03-17 00:17:23.250000','stuck');
INSERT INTO "game" VALUES(19,'backhouse','scored',5,2,'2025-03-17','2025-03-17',0,'7S 9H 2H 4S 5C KS 5D AS 9S 4D QC 7C TC 4C AD JS 3C KH 6C 7H 5H TS 3S QS JC 2C 5S 8S AH 2D 9D KD KC TD AC 6H 9C JD 8D 7D 8H 6D QH QD 2S 3D 4H TH 6S 3H 8C JH','2 2 2 d d d d 2 d 2 4 d d d 2 d d d d d d 2 2 d d d d d d d 2 d d d d d d d d 2 d d 2 d d 2 d d d d 2 d d 2',7200,0,0,19,NULL,'2025-03-17 00:19:23.250000','2025-03-17 00:19:44.250000','stuck');
INSERT INTO "game" VALUES(20,'tripeaks','scored',6,1,'2025-03-17','2025-03-17',0,'QS QD 8C 5S 7D 7C 2H 3D 7H TH AD 9D 2S TS KD 5H 8S 9C 3H 2C 6D JD 6C 4S QC KC 4D JC 4C 3S 7S 5C 6H 3C KH TC KS 8H 8D 4H AH TD AS 9H AC 6S JS 5D 9S JH 2D QH','18 19 d 23 d 20 d 22 d d 26 d 10 25 24 14 d 21 9 11 13 27 d d 4 16 17 d 8 d 3 d 6 d d 12 d d d 5 d 0 d d d 1 d d',1250,0,0,20,NULL,'2025-03-17 00:21:44.250000','2025-03-17 00:22:23.250000','stuck');
INSERT INTO "game" VALUES(21,'backhouse','scored',6,2,'2025-03-17','2025-03-17',0,'JH 5C 3H 5D 5H 4H JD QD 6C QH 4C 9C 3S 8H 6H KS 4D 3D 9D 7S 7H KC TC 2D 7D JC TS TH 5S AC QS 2S 8C 6D KH AS 4S 9S 7C QC 8S TD 2C 8D KD 9H AH JS 3C AD 6S 2H','d 4 d d d d 2 d d d d 2 d d 4 d 2 d d d s d d t 2 d 4 d 4 2 d d 2 d d d d d d d d d 2 2 d d d 4 d 2 d d d d d 4 d 4 d',13600,0,0,21,NULL,'2025-03-17 00:24:23.250000','2025-03-17 00:24:55.250000','stuck');
INSERT INTO "game" VALUES(22,'tripeaks','scored',2,1,'2025-03-18','2025-03-18',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,22,NULL,'2025-03-18 00:12:00.250000','2025-03-18 00:12:34.250000','won');
INSERT INTO "game" VALUES(23,'backhouse','scored',3,2,'2025-03-18','2025-03-18',0,'5S QS QC TD 4S JD 3D 2S JH QH KS 9S AS 4D 5D 6D KH 6C 8C 4H 9D 2C 7H 7C 4C 2D AD AH 8D 6S 3H 5C 6H 3C KC JC TH 8S 9C KD 9H AC 2H 7S QD 5H 8H TC JS 7D TS 3S','s d d d 2 d d d d 2 d d 2 d 2 d 2 d d d d d 2 d 2 2 d 2 d d 2 d d d d d 2 d d d d 4 d 2 2 d d 2 d d d 2 d d d 2 2 d d d d 2 d d d d d 4 d d d 4 d 4',31200,2,0,23,NULL,'2025-03-18 00:14:34.250000','2025-03-18 00:15:13.250000','won');
INSERT INTO "game" VALUES(24,'tripeaks','scored',4,1,'2025-03-18','2025-03-18',0,'QS AD 3S QC 7H 2H 2C QH JD 6H 6D 2D KC KH 4S 3D 8S 3H 5S AS 5H 8H 3C AH 9H 9C KS 7C AC 5D 9S 4D JH 4H 9D 8D KD 6S 6C 8C 2S 4C 5C TS 7S QD JS TC 7D JC TD TH','26 19 d d 21 24 d 18 9',60,0,0,24,NULL,'2025-03-18 00:17:13.250000','2025-03-19 00:10:00.250000','expired');
INSERT INTO "game" VALUES(25,'tripeaks','scored',1,5,'2025-04-04','2025-04-04',0,'9H 8H AH KH 2S QH 7D 3H 7S 9C 7H 6S 8S 4S TH JC 4D AC 2H 3C JD AD KC TC 9D QD QS KS 3S 6H JS 4H TS 2D 5S QC 3D 8D 6C 7C 8C 2C AS 5H TD 4C JH KD 5D 6D 9S 5C','18 19 d d 23 9 d d 20 25 22 21 27 26 d 17 d 11 10 12 24 14 15 d 3 d 4 d 0 d d d d d d 13 d d d 5 d d 16 7 d 6 1 8 d d',1270,0,0,25,NULL,'2025-04-04 00:12:00.250000','2025-04-04 00:12:39.250000','stuck');
INSERT INTO "game" VALUES(26,'backhouse','scored',1,6,'2025-04-04','2025-04-04',0,'QH QS 6D AH 4D 7H JS TS 5D 2H 9D 6H AD 2S KD 4S 6C 5C 9C AS TC 8C JD AC 4C 8H 9H 3D JH KC 8D TH 3H 3C 8S 2C 7C 6S QD 3S 7D JC 9S 2D 5S 5H TD QC 7S 4H KH KS','2 2 d d d d d d d d d d d d d 2 d 2 d d 2 d 4 d d d 2 2 2 2 d d d 2 d d 4 d d 2 d d d 2 2 d d 2 d 4 d d d 2 d d d d d 2 d 4 d d d 2',21000,1,0,26,NULL,'2025-04-04 00:14:39.250000','2025-04-04 00:14:59.250000','stuck');
INSERT INTO "game" VALUES(27,'tripeaks','scored',2,5,'2025-04-04','2025-04-04',0,'5H QS 7S 4C AD 5S 3S 6C QD 8C 3H 6D 7H 6H KD 4S KS 7C TC 8S KC 6S 4D 9C 9S JD 5D 8H 3D 8D QH 9H 7D JC AH TS AC KH QC 2S TH 5C 9D JS JH 3C AS 2C TD 2D 2H 4H','22 26 21 12 19 23 18 24 9 d d 14 d 27 17 13 5 d d d 20 d 25 d 16 8 d d d 6 15 10 3 d d 7 2 11 d d 1 d d d d 4 d d d d 0',2000,1,0,27,NULL,'2025-04-04 00:16:59.250000','2025-04-04 00:17:35.250000','won');
INSERT INTO "game" VALUES(28,'backhouse','scored',2,6,'2025-04-04','2025-04-04',0,'TC 9C 4D KC AH TH 2S KH 4C 9H 6S 7H KS 9S 5D QH 5H 7D JH 6H AD 3D QC 4S 8S 8C JC 6C 3H QD 6D 2D 8H 5C 2C JS KD QS 4H 3C 2H 5S TD 3S 8D TS AC JD 9D 7C 7S AS','2 4 d d d d 2 d d d d 2 d d d 2 d 2 d d d d 2 d d 2 d 4 d d d 2 d d 4 d d 2 d d 2 d 2 2 d 2 2 2 2 d d 2 d 2 2',21000,1,0,28,NULL,'2025-04-04 00:19:35.250000','2025-04-04 00:19:57.250000','stuck');
INSERT INTO "game" VALUES(29,'tripeaks','scored',2,5,'2025-04-04','2025-04-04',0,'6C 2S 9H 6S 4C JH QC 5S 8C 2D 8S KC 7H 3S 7D 2H 8D AC 2C QH 4S 3C JD TS 9C 9D TH JC KH AS 4D QS JS 9S QD 7S 5C 8H 3D KD 5H 5D TC TD KS 4H 7C 3H AH 6H AD 6D','19 22 23 24 26 25 16 14 d 15 13 18 21 9 d 7 20 d 11 6 27 d d 10 12 3 d 5 d d 4 d d 1 17 d d 0 d d d d d d 8 2',2000,1,0,29,NULL,'2025-04-04 00:21:57.250000','2025-04-04 00:22:18.250000','won');
INSERT INTO "game" VALUES(30,'backhouse','scored',2,6,'2025-04-04','2025-04-04',0,'8H 4C JD 2C 6C 9C KD JS 2S 3D 7C 9D 5D AC 7H 8D 8C TD 8S AS 7S 3C 5S 6D 7D 6S 4D 4S 3H AD QH KC TC TH 2H 5C TS 4H KS QD 5H QS JC 3S 6H AH KH QC 9H 2D JH 9S','d 2 d d d d 2 d 2 2 d d 2 d d d 2 2 d d d d d 2 d d d 2 2 d 2 4 d d d d 2 2 2 d 4 d 2 d d d d d d d 2 d d 2 d d 2 d 2',13600,0,0,30,NULL,'2025-04-04 00:24:18.250000','2025-04-04 00:24:39.250000','stuck');
INSERT INTO "game" VALUES(31,'tripeaks','daily',1,NULL,'2025-04-04','2025-04-04',0,'9C KD 7S 7C 9S JD 5C 3S 9H 8S 5S TH 7H QH 2C 7D 3H KS TC JS 8H 9D 2S AH TS 3D QS QD JC QC 6H 6C AS KC 2D 6D 4C 5H 3C JH 4D 4S 5D AC 6S 2H 8D KH 4H AD 8C TD','18 19 24 21 9 d d d d 22 23 14 25 d 13 d d 6 d d d d 26 d 16 d d d d 12 20 15 d 7 d d 27 5 11 d 10 d 1 d 3 d 4',740,0,0,31,NULL,'2025-04-04 00:26:39.250000','2025-04-04 00:27:05.250000','stuck');
INSERT INTO "game" VALUES(32,'backhouse','daily',1,NULL,'2025-04-04','2025-04-04',0,'2C JS 2H KH 5S QS 5D JD AH KD TS 4H 4C 7C 5H 3C AC JH 8C 9C TD 7S 7H 4S 6D 8D QC 3D 6H 8H 7D 6S AS QH 3H 6C 9D KC TH 8S 4D 3S 2D 5C AD 2S QD TC JC KS 9H 9S','d 2 d d d d 2 d 2 2 d d s d d 2 d d t 4 d 2 d d d d d d d d d 2 d d d 2 d 4 d 2 d d d d d d d d d d d d d 4 d d d d d d d d d d d 2 4 d 4 d d 2 2 d 2',13600,0,0,32,NULL,'2025-04-04 00:29:05.250000','2025-04-04 00:29:32.250000','stuck');
INSERT INTO "game" VALUES(33,'tripeaks','daily',2,NULL,'2025-04-04','2025-04-04',0,'9C KD 7S 7C 9S JD 5C 3S 9H 8S 5S TH 7H QH 2C 7D 3H KS TC JS 8H 9D 2S AH TS 3D QS QD JC QC 6H 6C AS KC 2D 6D 4C 5H 3C JH 4D 4S 5D AC 6S 2H 8D KH 4H AD 8C TD','18 19 24 21 9 d d d d 22 23 14 25 d 13 d d 6 d d d d 26 d 16 d d d d 12 20 15 d 7 d d 27 5 11 d 10 d 1 d 3 d 4',740,0,0,33,NULL,'2025-04-04 00:31:32.250000','2025-04-04 00:32:11.250000','stuck');
INSERT INTO "game" VALUES(34,'backhouse','daily',2,NULL,'2025-04-04','2025-04-04',0,'2C JS 2H KH 5S QS 5D JD AH KD TS 4H 4C 7C 5H 3C AC JH 8C 9C TD 7S 7H 4S 6D 8D QC 3D 6H 8H 7D 6S AS QH 3H 6C 9D KC TH 8S 4D 3S 2D 5C AD 2S QD TC JC KS 9H 9S','d 2 d d d d 2 d 2 2 d d s d d 2 d d t 4 d 2 d d d d d d d d d 2 d d d 2 d 4 d 2 d d d d d d d d d d d d d 4 d d d d d d d d d d d 2 4 d 4 d d 2 2 d 2',13600,0,0,34,NULL,'2025-04-04 00:34:11.250000','2025-04-04 00:34:31.250000','stuck');
INSERT INTO "game" VALUES(35,'tripeaks','scored',3,5,'2025-04-09','2025-04-09',0,'6C TH 7C 3S 5H 3C 8H 3D AC 2C 7D 4H 5D AH JC 9C QS 8D 3H 7H KH AS KS TD KC 7S 2H JS 6S JH QC 5C 6H 6D TS 2S 8S 9D 4D AD JD 9H QH TC KD 4C 2D 9S QD 5S 8C 4S','19 d 23 27 d 20 21 22 13 24 d 11 12 d 10 d 4 d 14 d 5 26 18 9 3 d 25 0 d 6 15 1 d d d 16 d 17 d d d 8 d 7 d d d d d 2',2000,1,0,35,NULL,'2025-04-09 00:12:00.250000','2025-04-09 00:12:34.250000','won');
INSERT INTO "game" VALUES(36,'tripeaks','scored',8,5,'2025-04-09','2025-04-09',0,'4D 2D KC 5C QH 9H AS JS 8S 2H 3D JH 9C TH 4H KD 6S 6C TS TC 4C AC JD KH 3H AD 9D 8H 6D 7D QD 5D 8D 3C 8C 4S 2S 3S 6H JC QC 7C 5S 9S AH 7S 7H 2C KS QS TD 5H','d 27 26 18 22 19 d 23 21 9 24 14 d 17 d 12 13 5 d 20 10 d d 3 d 6 1 25 15 d d d d 11 4 d 16 d 0 d 8 d d d d d d 7 d d',1270,0,0,36,NULL,'2025-04-09 00:14:34.250000','2025-04-09 00:15:04.250000','stuck');
INSERT INTO "game" VALUES(37,'tripeaks','scored',4,5,'2025-04-09','2025-04-09',0,'7H 7D AD 7S 4H 2C 6D AS QH 7C 6S JD 3H 4D 4C 5S 8D JC 9C 4S 8C 2H JS TH TS 6H 2S KS KH KD KC JH QD 9D TD 5C 8H QC AC 2D 8S 3S TC QS AH 5D 3D 5H 3C 9S 9H 6C','d d d 23 18 20 d 22 24 d d d 13 d d 27 d 21 12 5 d d d 14 d 11 d d 26 d 6 1 25 15 19 d d 10 9 16 3 d 4 d d d 0',1240,0,0,37,NULL,'2025-04-09 00:17:04.250000','2025-04-09 00:17:38.250000','stuck');
INSERT INTO "game" VALUES(38,'tripeaks','scored',9,5,'2025-04-17','2025-04-17',0,'AH 5D JS 4S KS KD QS 6H 7C TS 9C QC TH 2C 4H 3C 6S AD 8S 9D 3D 4C JH 7H JD KH 9H 2D 5S 6C 7D 4D 2H 8D KC 6D 2S 5H QD TD JC TC 9S 7S AC 8H 8C 5C AS 3S 3H QH','21 20 27 d 23 18 19 9 10 d d d d 26 d 11 4 17 25 d d d 3 d 22 12 24 d d d d d 16 8 d 13 0 5 d d d 14 15 d d d d',740,0,0,38,NULL,'2025-04-17 00:12:00.250000','2025-04-17 00:12:38.250000','stuck');
INSERT INTO "game" VALUES(39,'tripeaks','scored',5,5,'2025-04-17','2025-04-17',0,'3C QH 7H 5C JH KD 6C 8S JS 9S 3S 7D 6S 5D TD 5H 4C 4S 2C 2H 2S 6D JD JC AS TS 6H 9H KH 9C KS 5S QC AD KC 4D AC TC 2D 8H 3D QD QS 8D 4H 9D 7C 7S 3H AH 8C TH','24 18 d 25 22 d d 21 15 12 d 23 14 27 d 19 d d 13 6 d 5 1 d 9 d d d 20 10 d d d 11 26 3 16 d d 7 d d d 17 d d d 4',750,0,0,39,NULL,'2025-04-17 00:14:38.250000','2025-04-17 00:15:04.250000','stuck');
INSERT INTO "game" VALUES(40,'tripeaks','scored',6,5,'2025-04-17','2025-04-17',0,'6H 2S 6C 9H 3H 9D 7H TS AC JC 8D JD AD TC QH KH 7C KD 3S 7S AH KS QC 4S 2H 9C 7D 4H 2C TD 3C 8H 8C 5H KC JH 8S QS QD 3D 5C TH 2D 5D AS 6S JS 6D 4D 5S 9S 4C','18 23 d 25 d 24 20 15 14 21 22 11 13 d 6 d 19 10 26 d 27 4 d 12 17 d d 5 d 9 d d 1 d d 3 d d 0 16 d d d 7 d d d d d',1260,0,0,40,NULL,'2025-04-17 00:17:04.250000','2025-04-17 00:17:40.250000','stuck');
INSERT INTO "game" VALUES(41,'tripeaks','scored',6,5,'2025-04-18','2025-04-18',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,1,41,NULL,'2025-04-18 00:12:00.250000','2025-04-18 00:12:27.250000','won');
INSERT INTO "game" VALUES(42,'tripeaks','scored',2,7,'2025-04-20','2025-04-20',0,'8S 5H 4C 9S 7H 7D AD 9H 5C TH 8D 9D 6D 8H 9C 3C 3H JD JH 2C 3S 7S 6S 6C 5D TS TD AS KD 2S 6H 4D QS 4S 7C 8C JS TC KH 2D QH AH 5S 4H 3D 2H AC KS QC JC KC QD','27 19 20 d d 21 10 11 25 18 9 3 26 17 d 16 d d 8 22 4 0 d 12 24 23 d 14 13 5 d d d 6 d 15 d d d d 1 d d d d d d d d',1260,0,0,42,NULL,'2025-04-20 00:12:07.250000','2025-04-20 00:12:36.250000','stuck');
INSERT INTO "game" VALUES(43,'tripeaks','scored',1,7,'2025-04-20','2025-04-20',0,'2S AC QS 6H 3C JC 4D TH 9S JS 2D 6C 8H QC 5S AS KC AD 3H 6D 3D TS 7S KH 8S 6S 8D QH 7C 7D KS JD TD TC 9H 5H JH 4S 8C 3S 2C 2H 7H KD 9D QD AH 4C 4H 9C 5C 5D','19 22 24 d 25 d 15 23 13 d 21 d',80,0,0,43,NULL,'2025-04-20 00:14:36.250000','2025-04-20 00:15:11.250000','resigned');
INSERT INTO "game" VALUES(44,'tripeaks','scored',2,8,'2025-05-02','2025-05-02',0,'KH 5S 9S JH 3H KS 5H JC 5D 8H 7D TS KD 8S 9H 4D 2S 3S AC 3C 4H 2D JS QC 8C TH 7S 7C TD 3D 6S 8D 5C KC AD 2C 4C 6C QS 6D 4S QH 9C 6H 9D JD TC 7H 2H AH AS QD','22 23 d 20 19 21 18 12 d 10 9 26 13 27 24 14 11 3 25 d d 15 4 16 17 d d 0 d d 6 d 8 d 5 d 1 d d 7 d d d d d 2',2000,1,0,44,NULL,'2025-05-02 00:12:00.250000','2025-05-02 00:12:20.250000','won');
INSERT INTO "game" VALUES(45,'backhouse','scored',2,9,'2025-05-02','2025-05-02',0,'7S 6C 9D 8C 4S 3S 5C 9C 6D AH KH JS 2D 2C QC 7H JD 7D 5S QD 9S 4H 4D AS KD 3C 7C AD TS 9H 8S TD TH 8D 8H KC 5H 4C TC 6H QH KS QS AC JC 3H 2H 2S 5D 6S JH 3D','d d d 2 2 d 4 2 d s d t 4 d d 2 d d d 2 d d 2 d d d 2 2 d d d d 4 d d 2 d d s d d t 2 d t 2 d 2 d d d d d d d d d d d d 2 d d 4 d 2',13400,0,0,45,NULL,'2025-05-02 00:14:20.250000','2025-05-02 00:14:42.250000','stuck');
INSERT INTO "game" VALUES(46,'tripeaks','scored',8,8,'2025-05-02','2025-05-02',0,'TH 9D 7H 6H 8D KH 8C QH 3S 6D KS 5D 2H AC 7D 6C TS 7S JS 2D 4D AD QC KD 9H 2C 4C 6S 5S JD TD JH 5C TC AH 3C 7C 8S JC 8H 3D KC 2S 5H 9C AS QD QS 9S 4H 3H 4S','20 d 22 18 d 24 d d 26 d d 19 21 10 d 12 d 9 11 3 d d d d 25 d d d 15 d 4 d 23 13 5 d d d 0 d d d',690,0,0,46,NULL,'2025-05-02 00:16:42.250000','2025-05-02 00:17:16.250000','stuck');
INSERT INTO "game" VALUES(47,'backhouse','scored',8,9,'2025-05-02','2025-05-02',0,'5H KC 5D 6D QH TH 8H 4D 2D QC AD KD 4C 3D 8S 3H 3C 9D 8D AH 8C AC TS 6C 6S 7S 9S QD JH 7C 6H JD TC AS 2C JC 5C JS 3S 9H 2S 4H KS KH 7H 7D 9C TD 2H QS 4S 5S','d d d d d d d 2 d d 4 d d d 2 2 d d s d t 2 d d 2 d d d 2 d d d d t 2 d d 4 d d d t 2 d 2 d 2 2 d d 2 d d 4 2 2 2 d s d d t 2 d d d d',13400,0,0,47,NULL,'2025-05-02 00:19:16.250000','2025-05-02 00:19:44.250000','stuck');
INSERT INTO "game" VALUES(48,'tripeaks','scored',3,8,'2025-05-02','2025-05-02',0,'8C 4C KC QS 9S 8S KS 6C 2D 6D 4D 8H 2H 3D 3C 3S JS 8D TD 2S 4H QD AS 9D 6H 7D TH 3H KD QH AD 7S KH JC 6S TS 9H 2C JD 5H 7C 5C 9C 4S 5D QC 7H JH TC 5S AH AC','21 d d 19 22 12 27 20 d 11 23 18 d d 26 d 25 9 d 16 d 17 d 13 8 d d 10 d 5 4 d 24 d d 14 d d 6 3 d 0 d d d 1 15 d d',1260,0,0,48,NULL,'2025-05-02 00:21:44.250000','2025-05-02 00:22:17.250000','stuck');
INSERT INTO "game" VALUES(49,'backhouse','scored',3,9,'2025-05-02','2025-05-02',0,'KD 5H 7H 2C JD 9C 7D JC 7S JH 8S TH TC 6S 4H AS 3S KH 6C 4D 3D QC 8D 9H 8H 2S 6H 4S 3C AD 5C 5D QS 2D 4C 9D 3H TS KS 9S 8C AH AC QD QH 2H KC 7C JS 5S 6D TD','d d d d 4 d d 2 d d 2 d d s d t 2 d d d t 4 d 4 2 d d d 2 d d d d d d s d d t 2 d 2 d d t 2 d d 4 d d t 2 d d 2 d t 2 4 d d d d d d d d d d 2',13400,0,0,49,NULL,'2025-05-02 00:24:17.250000','2025-05-02 00:24:54.250000','stuck');
INSERT INTO "game" VALUES(50,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'3S 8C QC QD 3C 5D AS AD 4C 3D 7D 8D JH KD 4S JD 5S 2D 6D AC KC TH 5C QS JS 4D 9C 4H 6C 3H 9S TC 8H AH KS 6S 9H 2S KH TD 9D 8S 7S 5H 7C 6H 7H 2H 2C QH TS JC','22 18 d 25 d 21 12 23 13 19 20 d 24 d 10 11 26 d d d 5 14 4 27 9 17 6 d 1 d d 3 15 d d d d d d d 16 8 0 d d 7 d d d d 2',2000,1,0,50,NULL,'2025-05-12 00:12:07.250000','2025-05-12 00:12:29.250000','won');
INSERT INTO "game" VALUES(51,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'JS AD 2C JC 6H JD QC 4C 8S 6C AS 3D QS 4S 3H KC 9D TS KS 3S 8D QH 2S 5D 8H 2H 7S 4H 5H KD 5C QD 3C 4D 9H TC 5S 2D JH 6D AH 8C KH 7C TD 7D AC 9C 7H 6S 9S TH','27 19 22 d 21 18 12 d 9 23 13 d 5 d 25 d d 20 26 24 16 17 d d d 10 15 d d d d d d 8 d 3 d d d d d d d',200,0,0,51,NULL,'2025-05-12 00:14:36.250000','2025-05-12 00:15:04.250000','stuck');
INSERT INTO "game" VALUES(52,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'8D 4D QS 7D 6H AH AC 6D JC 2S 6S 4C 8C 2H KH AD 5D TD 9S 3S JS 9D 6C 5S 5C QC 4S KC 8S 8H 7H 7C QD 2D QH 3D AS 7S JD 3H KD 2C TS 5H 9H TH JH 3C TC KS 4H 9C','18 d 21 d 22 23 26 19 9 d 12 d 20 25 27 d d d 11 16 10 3 4 24 d 13 5 14 6 d 0 d 17 8 d 1 d 15 d d d 7 d d d 2',2000,1,0,52,NULL,'2025-05-12 00:17:11.250000','2025-05-12 00:17:41.250000','won');
INSERT INTO "game" VALUES(53,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'AC QD TH 8S JS 3H JC QH 6S JD 4C 4S TD TS 3D 9H 7D 6C KH AS KC JH 5C 2D AH 2C QC 6D 7S 5H QS 5S 8D KS 8C 2H 8H 2S 3C 9C 3S 7C 5D 4D 7H AD 6H TC 9S 9D KD 4H','27 22 d d 18 19 20 24 23 14 10 d d d 26 9 13 6 d d d d d 25 d 3 15 d d 17 16 8 d d d d d d 21 7 d 2 d 12 d d 5 11',750,0,0,53,NULL,'2025-05-12 00:19:48.250000','2025-05-12 00:20:15.250000','stuck');
INSERT INTO "game" VALUES(54,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'2D TH 7S 2H 4H 9S 7H QS 7D JC 8H AS JS 5S QH AD 6D TC AC 9D 8C JH KC TD 8D 4D JD 6C KH KS 3H 5D 2S QC 7C 2C 3C 6S AH 5H 9C TS 3D 6H 4S 8S 4C QD 3S 9H 5C KD','18 22 d d 25 d 27 d d 21 23 12 d 20 19 10 d 11 d 4 13 d d d d 24 5 d 9 14 26 17 d 3 15 0 d 6 16 8 d d d d d d 1 d d 7',1270,0,0,54,NULL,'2025-05-12 00:22:22.250000','2025-05-12 00:22:58.250000','stuck');
INSERT INTO "game" VALUES(55,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'6H QD 6D TD QC KH 5D 9S 2C TH 4C 5C 4S 2D 3H 8D QH 9D 7C QS 3S JD 8S 9C AD 4H JC 4D KS 6C KC 7S 2H 3D 7H 2S KD 3C TS AH TC 5H JS 6S 8C 7D 5S AC JH 8H AS 9H','19 21 d 18 22 23 9 26 d 24 13 14 12 6 25 20 10 11 27 d 15 17 3 d d d d d 4 5 1 d d d d d 0 d 16 d d 7 d d d 8 d d d d',1270,0,0,55,NULL,'2025-05-12 00:25:05.250000','2025-05-12 00:25:34.250000','stuck');
INSERT INTO "game" VALUES(56,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'TC JD TH 8D 5D KD AC QD 6H 3H 7D 3S QH 6S TS 6D QC 7C 5S JS 4S 5C 2D 4C 9S 8H 2H JC KH 3D 9D 8S QS JH 2S 4H AS 8C 7H 9H 9C AH 3C TD AD KC 5H 2C 7S 6C 4D KS','d 20 18 23 21 d 25 24 14 19 d 10 15 d 27 d d 9 22 11 26 d 4 13 17 3 d d d d 0 d d d d d d 6 d d d d d d 12 5 16 1 7',1260,0,0,56,NULL,'2025-05-12 00:27:41.250000','2025-05-12 00:28:01.250000','stuck');
INSERT INTO "game" VALUES(57,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'AH 2C TD JD TS KH 8S 4S KS AD 6D 2D 8D KD QD QC AC QH JS 2S 7H 3C 5S 7D JC KC 7C 8H TC 4C 6S TH JH 5H 9D 5C 9H 9C 4H 3H 3S 6C 5D 7S 6H 9S 4D 2H 8C AS 3D QS','18 d 21 19 9 25 d 20 10 22 d 3 d d d 12 23 27 26 d d d d d 11 16 13 17 5 d d d d d d 4 24 14 8 0 d d d d d d',730,0,0,57,NULL,'2025-05-12 00:30:08.250000','2025-05-12 00:30:30.250000','stuck');
INSERT INTO "game" VALUES(58,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'JC 9H KS TC 8C 3H QH 8H 9C 2H 5S 9D KH 8D 3S 2C TD QC 2D 3D 6H 6D 7H JH AS 3C 5C 5D 4H 5H KD 7C QS 2S 7S 7D AH 4S 9S AC QD AD 4C TS 4D 6C KC JD 6S 8S JS TH','19 18 24 9 25 15 d 20 10 21 22 d d d 12 d d d d d 26 d 3 11 4 d d 0 16 23 d d 14 d d 27 d d 17 d d d 8 7 d d',730,0,0,58,NULL,'2025-05-12 00:32:37.250000','2025-05-12 00:33:15.250000','stuck');
INSERT INTO "game" VALUES(59,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'KS 7C JS 8C KD 9D QS 3H JH 8H 3S 5H 5D TC 2H JD TD QD AH QH 5S 2S AS 7S 6S 3C 5C TS 9H AC 6H KC 2D 7D 4C 2C 6C AD 6D 9C TH QC 7H 9S KH 4D 8S 4S 4H 3D JC 8D','27 d 21 18 d 20 24 11 d 19 d 10 d 9 23 3 d 25 14 22 4 d d 12 d 0 d 26 d 13 5 16 15 6 d d d d d 17 8 d 7 d 1 d d d d d',1270,0,0,59,NULL,'2025-05-12 00:35:22.250000','2025-05-12 00:35:45.250000','stuck');
INSERT INTO "game" VALUES(60,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'9C 6S 8H JD QH 4C TD 8C 3D 2S 4S QS 2H TC 2C TS KS KH 6D 9S 5H 8D AC 5S 3C QD KD JS AD AS 3H 5D 7D 4D 8S 5C KC JC 9H TH 7C 6H 9D QC 3S JH 6C 7S 2D 4H AH 7H','26 22 d d d 18 20 d 21 19 d 23 10 24 9 d d d 11 3 4 27 13 0 d 25 16 d 15 d d 7 d d d 17 d 12 8 5 d d d 2 d d d 14 d',1260,0,0,60,NULL,'2025-05-12 00:37:52.250000','2025-05-12 00:38:24.250000','stuck');
INSERT INTO "game" VALUES(61,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'QH AS 6S JD 7C 9S TD 8S KC 8C 3S KS 6C AC 7H 2H 3D QS 7D 6H 4C 6D AD 5D TC 5S 8D 2C 9D 8H KH 9C 7S TH 2D 4S KD 3H 4H 9H 4D QC 5H TS 5C JC QD 2S JS AH JH 3C','24 d 18 19 23 20 10 27 22 d 13 d 9 14 21 25 12 d 26 5 6 3 17 11 1 15 16 d d d d d d d 7 4 d d 8 0 d 2',2000,1,0,61,NULL,'2025-05-12 00:40:31.250000','2025-05-12 00:40:54.250000','won');
INSERT INTO "game" VALUES(62,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'7H 4S KD TS QS 6S AH 5S TH KH JS 5H 2D 7D 2C 5C TC 6H 8C JD 4D 2H 7S 8S 3S 5D 3H JH 4C 9H QD AS QH 8D 3D JC QC 3C 4H AC 9C KS 9D 9S 8H 6D KC 7C 6C 2S AD TD','24 20 25 d 18 22 23 13 d 19 d 9 d 10 3 27 d d 14 6 21 26 12 d 16 d d d 11 5 15 1 7 17 d d 8 d 4 2 d d d 0',2000,1,0,62,NULL,'2025-05-12 00:43:01.250000','2025-05-12 00:43:30.250000','won');
INSERT INTO "game" VALUES(63,'tripeaks','scored',1,8,'2025-05-12','2025-05-12',0,'7C 5S 8D KH AS 2S 6S 7S JH 3H 6C 9S 6H 8H 9D 3C KC JC 4C 8C QS TS 5D 4D TC QD KD KS 3S 4H 5C 7H AH 8S 4S QC AD QH 2H 6D 2D 3D 5H 2C TD AC 7D 9H TH 9C JS JD','18 22 23 d d d 13 d 26 20 27 25 16 d d d 17 21 8 24 11 19 14 d d d 9 d d 15 d d 6 7 2 d d d d 10 d d d d d',720,0,0,63,NULL,'2025-05-12 00:45:37.250000','2025-05-12 00:46:09.250000','stuck');
INSERT INTO "game" VALUES(64,'tripeaks','scored',1,8,'2025-05-07','2025-05-12',0,'KS 5C QC AD 5S 3C 2S 2H AH TD 4S 7H TC JS 2D QH 4C JD QS 3H 8D 9S 7C 8C 9C 8H 3S KD 4D KC TH 3D 7D AC 6H AS 6S QD JH KH 5H 9D 8S 4H 6D 5D JC 6C 7S TS 9H 2C','19 d 18 27 d 21 9 24 20 11 23 22 25 d 10 4 d d 14 3 0 15 13 12 d d 6 5 d 1 d d d d d d d 26 16 d d d d d d 17 d d 8 7',1270,0,0,64,NULL,'2025-05-12 00:48:16.250000','2025-05-12 00:48:38.250000','stuck');
INSERT INTO "game" VALUES(65,'tripeaks','scored',1,8,'2025-05-07','2025-05-12',0,'3S 7C 6D 6S AS 2H KC 8H 9D QS 3D KS 6H JH 8C QC 9S TD 8S KD AH TH QD AC 8D 7S 5C AD 7H 2C TC 5H 7D 4H 4C 4S 9C QH 5S 4D JD 2S 9H 6C 3C KH JC TS 2D 5D 3H JS','18 25 24 d 20 19 9 d d d d 10 d 26 3 d d 21 16 d 11 4 d d 0 d 15 d 23 d 7 d d d 22 13 d d d 27 d 12 d 5 d 17 8 14',750,0,0,65,NULL,'2025-05-12 00:50:38.250000','2025-05-12 00:50:58.250000','stuck');
INSERT INTO "game" VALUES(66,'backhouse','scored',2,9,'2025-05-05','2025-05-13',0,'JS JD 4H 4D 7C 6D 9C 6C AH QD 2C 5H QH 7S TH KD 6H 2D 7H 3S 4S JH 8H AD 7D 3C 8C 9D KS 9H 5S TC 2H QS QC 8S AS TS 3H AC 8D 5C 6S JC TD KH 4C 9S 3D 2S KC 5D','d s d d d 2 d d d 2 d d d t 2 d d d 2 d d 2 d d d 2 2 d d d d d d 2 d d d d d 2 d 2 d d 2 d d 2 d d d d d d d d d 2 2 2 d d d d d 2 d d 2',7400,0,0,66,NULL,'2025-05-13 00:12:07.250000','2025-05-13 00:12:27.250000','stuck');
INSERT INTO "game" VALUES(67,'tripeaks','daily',1,NULL,'2025-05-25','2025-05-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,67,NULL,'2025-05-25 00:12:00.250000','2025-05-25 00:12:26.250000','won');
INSERT INTO "game" VALUES(68,'tripeaks','daily',2,NULL,'2025-05-25','2025-05-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','18 26 27 d 17 20 19 d 10 d 22 9 25 3 23 d 21 d 16 d 24 13 d d 12 d 11 15 7 4 d d 14 d d 6 d 8 d 0 5 d d 2 d d d d d d',1270,0,0,68,NULL,'2025-05-25 00:14:26.250000','2025-05-25 00:14:52.250000','stuck');
INSERT INTO "game" VALUES(69,'tripeaks','practice',1,NULL,'2025-05-25','2025-05-25',0,'7D 9H 4S 4H QC QD 2C KC 3H 8D 6D 8H 2H 2S 9D 9S JH KH 8S 6S 8C 6C TH 7C TS JD 3C JC 6H QS 4D 5C 2D TD 5H 5S KS 4C 9C 5D AC KD 7H AS JS 3D 7S 3S AD TC AH QH','23 18 d 25 22 27 24 14 20 15 d 26 13 d 19 d d 16 d 10 d 21 d d d 9 d 3 d 6 d d 11 d 7 4 17 d d 12 8 2 d d d d d d',750,0,0,69,NULL,'2025-05-25 00:16:52.250000','2025-05-25 00:17:13.250000','stuck');
INSERT INTO "game" VALUES(70,'tripeaks','scored',1,8,'2025-05-25','2025-05-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,70,NULL,'2025-05-25 00:19:13.250000','2025-05-25 00:19:48.250000','won');
INSERT INTO "game" VALUES(71,'backhouse','scored',1,9,'2025-05-25','2025-05-25',0,'2S 7S 9S 8S KH 4H TH TC KS 5D QD 8H 3C JH 8D AS QC KD 7H JS TS 6S AC 6H 4D 4S 3D QS 7C 5H 3S 3H 9H JC 4C 5C KC AD 2H QH 6D 8C TD 6C JD 7D 9C 2C 2D AH 5S 9D','2 d d d s d d d t 2 d d d 2 d t 2 d d 2 4 d d t 2 d d d d d d d d d d d 2 2 d d d d d d 2 d d d d 2 d 2 d d 2 d 4 d d d d 2 d 2 d d 4 d d 2 d d d d 2 2',13600,0,0,71,NULL,'2025-05-25 00:21:48.250000','2025-05-25 00:22:20.250000','stuck');
INSERT INTO "game" VALUES(72,'tripeaks','daily',1,NULL,'2025-05-26','2025-05-26',0,'7S TH 4H AC KH JC JS 2H 9H 8C KC TS 3D 7D AD 8H 6D 9S 4D TD 5D TC 2C 2S 6S 3H 8D QD 2D KS 7C 3C 8S JD 5H 4C 4S 5S QH 7H JH AH QC KD QS 6H 6C AS 3S 9D 5C 9C','25 18 20 24 d 27 d 15 d 22 d d 19 d d d d d 10 d 9 d 21 d 23 3 d d 14 d d 13 26 17 11 6 d d 4 d d d 16 0 d',720,0,0,72,NULL,'2025-05-26 00:12:00.250000','2025-05-26 00:12:32.250000','stuck');
INSERT INTO "game" VALUES(73,'tripeaks','scored',1,8,'2025-05-26','2025-05-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19',60,0,0,73,NULL,'2025-05-26 00:14:32.250000',NULL,NULL);
INSERT INTO "game" VALUES(74,'backhouse','scored',1,9,'2025-05-26','2025-05-26',0,'2S 7S 9S 8S KH 4H TH TC KS 5D QD 8H 3C JH 8D AS QC KD 7H JS TS 6S AC 6H 4D 4S 3D QS 7C 5H 3S 3H 9H JC 4C 5C KC AD 2H QH 6D 8C TD 6C JD 7D 9C 2C 2D AH 5S 9D','2 d d d s d d d',200,0,0,74,NULL,'2025-05-26 00:17:05.250000',NULL,NULL);
INSERT INTO "game" VALUES(75,'tripeaks','daily',2,NULL,'2025-05-26','2025-05-26',0,'7S TH 4H AC KH JC JS 2H 9H 8C KC TS 3D 7D AD 8H 6D 9S 4D TD 5D TC 2C 2S 6S 3H 8D QD 2D KS 7C 3C 8S JD 5H 4C 4S 5S QH 7H JH AH QC KD QS 6H 6C AS 3S 9D 5C 9C','25 18 20 24 d',40,0,0,75,NULL,'2025-05-26 00:19:27.250000',NULL,NULL);
INSERT INTO "game" VALUES(76,'backhouse','practice',2,NULL,'2025-05-26','2025-05-26',0,'9H 5D QH 3C AD KC 7D QD 7S 8H 2C JH QS 8S KS 4S JS JC 2D 6C 9S 3D 7H 3S 9D AH KH TC AC 5C 4C 3H 6D 6H 5H 4H 7C 6S 8C KD TH 8D AS 2H QC 5S TS TD 9C 2S 4D JD','d 2 d 2 d d',400,0,0,76,NULL,'2025-05-26 00:22:05.250000',NULL,NULL);
INSERT INTO "game" VALUES(77,'tripeaks','scored',8,8,'2025-05-26','2025-05-26',1,'QH 3D 3H 4D KD TD QD JH 2D 7S AS 7C QC KH 8S 5C 2C AH 6H 4C 4H JS 7H 8D 5H 4S 8C 5S 3S TS 3C JC TH 9C KS 2H 6S TC 9D 2S 5D QS 9S 8H 9H 6C 6D AC AD JD 7D KC','19 24 18 9 23 22 14 d 21 12 13 6 d 20 27 25 15 d 5 d d 26 11 d 10 4 17 16 1 3 d d d 7 0 d d d d d d d d d d 8 2',2000,1,0,77,NULL,'2025-05-26 00:24:31.250000','2025-05-26 00:24:59.250000','won');
INSERT INTO "game" VALUES(78,'tripeaks','scored',3,8,'2025-05-26','2025-05-26',1,'2C JH 6C 8D 2S 7H 4S QC 2D 6D JS JC 4H JD KD 3H 5H 7C 6H 3S 3C KS AC 9C TH QS TC 8S 5D 3D 7D 9S AS 5S TS 8C 4D QD 6S AD 9D KC TD AH 4C QH 2H 7S 5C KH 9H 8H','18 d d 27',20,0,0,78,NULL,'2025-05-26 00:26:59.250000',NULL,NULL);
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
CREATE TABLE notice (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	kind VARCHAR NOT NULL,
	text VARCHAR NOT NULL,
	call_id INTEGER,
	account_id INTEGER,
	game_id INTEGER
);
INSERT INTO "notice" VALUES(10,'2025-03-19 00:10:07.250000','message','A new season of TriPeaks starts now.',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(11,'2025-03-19 00:10:07.250000','message','A new season of Back-house starts now.',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(12,'2025-03-19 00:10:07.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(13,'2025-03-19 00:10:14.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(14,'2025-03-19 00:10:14.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(15,'2025-04-04 00:17:35.250000','news','Bob took the lead in TriPeaks with 2,000',NULL,2,NULL);
INSERT INTO "notice" VALUES(16,'2025-04-04 00:22:18.250000','news','Bob (bbs) won a game of TriPeaks',NULL,7,NULL);
INSERT INTO "notice" VALUES(17,'2025-04-09 00:12:34.250000','news','Zoë Marsh won a game of TriPeaks',NULL,3,NULL);
INSERT INTO "notice" VALUES(18,'2025-04-18 00:12:27.250000','news','Mallory took the lead in TriPeaks with 3,260',NULL,6,NULL);
INSERT INTO "notice" VALUES(19,'2025-04-18 00:12:34.250000','changed','',NULL,6,NULL);
INSERT INTO "notice" VALUES(20,'2025-04-18 00:12:34.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(21,'2025-04-18 00:12:41.250000','changed','',NULL,6,NULL);
INSERT INTO "notice" VALUES(22,'2025-04-18 00:12:41.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(23,'2025-04-18 00:12:48.250000','bans','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(24,'2025-04-18 00:12:55.250000','bans','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(25,'2025-04-18 00:13:02.250000','bans','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(26,'2025-04-20 00:10:07.250000','message','A new season of TriPeaks starts now.',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(27,'2025-04-20 00:10:07.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(28,'2025-04-21 00:10:07.250000','changed','',NULL,7,NULL);
INSERT INTO "notice" VALUES(29,'2025-04-21 00:10:07.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(30,'2025-04-21 00:10:07.250000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(31,'2025-04-21 00:10:14.250000','changed','',NULL,5,NULL);
INSERT INTO "notice" VALUES(32,'2025-04-21 00:10:14.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(33,'2025-05-02 00:12:20.250000','news','Bob won a game of TriPeaks',NULL,2,NULL);
INSERT INTO "notice" VALUES(34,'2025-05-02 00:25:01.250000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(35,'2025-05-02 00:25:01.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(36,'2025-05-02 00:25:08.250000','changed','',NULL,8,NULL);
INSERT INTO "notice" VALUES(37,'2025-05-02 00:25:08.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(38,'2025-05-12 00:12:29.250000','news','Ada took the lead in TriPeaks with 2,000',NULL,1,NULL);
INSERT INTO "notice" VALUES(39,'2025-05-12 00:17:41.250000','news','Ada won a game of TriPeaks',NULL,1,NULL);
INSERT INTO "notice" VALUES(40,'2025-05-12 00:40:54.250000','news','Ada won a game of TriPeaks',NULL,1,NULL);
INSERT INTO "notice" VALUES(41,'2025-05-12 00:43:30.250000','news','Ada won a game of TriPeaks',NULL,1,NULL);
INSERT INTO "notice" VALUES(42,'2025-05-13 00:10:07.250000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(43,'2025-05-13 00:10:07.250000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(44,'2025-05-13 00:12:27.250000','news','Bob took the lead in Back-house with 20,800',NULL,2,NULL);
INSERT INTO "notice" VALUES(45,'2025-05-25 00:12:26.250000','news','Ada won today''s TriPeaks deal',NULL,1,NULL);
INSERT INTO "notice" VALUES(46,'2025-05-25 00:19:48.250000','news','Ada won a game of TriPeaks',NULL,1,NULL);
INSERT INTO "notice" VALUES(47,'2025-05-26 00:24:59.250000','news','Night Owl won a game of TriPeaks',NULL,8,NULL);
INSERT INTO "notice" VALUES(48,'2025-05-26 00:30:05.250000','changed','',NULL,10,NULL);
INSERT INTO "notice" VALUES(49,'2025-05-26 00:30:05.250000','changed','',NULL,NULL,NULL);
CREATE TABLE process (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	kind VARCHAR NOT NULL,
	pid INTEGER NOT NULL,
	seen_at DATETIME NOT NULL
);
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
INSERT INTO "public_key" VALUES(1,1,'SHA256:F93TPSwOonCeqQ2tl/FdUhokZVYWOu/qW5GSeZrpzXw','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGB/57WVqHz/dSJTsRkejxYxMfNCZP50dQC87oo4HJg9','ada-laptop','2025-03-03 00:10:14.250000');
INSERT INTO "public_key" VALUES(2,1,'SHA256:7kLZBCRtxYjbKoZVIWxjqjdfVWvkhcWVH7cag6uowrs','ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQDxDKUwrxgc8M9dgnJWW6tfhkcUWZaFyB0/w/FLsXmiQ5AmmqWrt9LJid/aJa1EJReiV2LIkwpZlMy7ETwn7F1pi6PZbG6hiu6bOFyNKQqWV7SXjPwdp+xnW/s8zvye7OjNVfjSvpIIkvAE9s/bO0yWOoU+glOh9s96Hnj075vDDrhLzXMW4Q22ih+459MiJEKwC/2oflRs6WnGWd7GJeDw/USeju9FlfO1cbHPooZSz/zhMZZketOhwBSoTtTkr4CEgL6yY0eF98uTQqzw4zr11H79kJ1puvua00zpOzOx6xnb5vLZRUMwVyPjqeWt/LRaqf5HfGAStC9DLzdxHFg/','ada-desk','2025-03-03 00:10:21.250000');
INSERT INTO "public_key" VALUES(3,3,'SHA256:ftozbHWf0g06zqAPbJSEvDtchC3AjzzeEBi4ZUrJ75Q','ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBDL3iZCVysNBXIzONiOEXcdw/2GRo97v+A2J4JikSvis55UdW75prUB/gLzODy3upsUlEnaRGGKEFp7m4T+AQrE=','zoe','2025-03-03 00:10:35.250000');
INSERT INTO "public_key" VALUES(4,4,'SHA256:lJrtny5GgwjmVcepLCQrLxN8j/a/GzlCDXo+7H7jtGk','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDEGOLMI8Y2gndTrUL2RehSbciOi27G0OgGXkflWpwDg','cy','2025-03-03 00:10:42.250000');
INSERT INTO "public_key" VALUES(5,5,'SHA256:aZ9aaVBvd8CxZDiC3x1KCctuo3fubwWGkRbmA6VEsEY','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICNz3VnX8Z+6CruhNcPYcExNEcBeoSoV1QRxYNSCvYoH','dee','2025-03-03 00:10:49.250000');
INSERT INTO "public_key" VALUES(6,6,'SHA256:1T3f42yTBCl7WHn5Mzw7C5B4gr/rULdrYyndv9gj48Q','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEikSA+EeZlNtCu/qajmpdGM62B/UaUl4ExuiD6lx5pl','mallory','2025-03-03 00:10:56.250000');
CREATE TABLE reset (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	all_time BOOLEAN NOT NULL,
	undone_at DATETIME
);
INSERT INTO "reset" VALUES(1,'2025-03-19 00:10:07.250000',1,'2025-03-19 00:10:14.250000');
INSERT INTO "reset" VALUES(2,'2025-04-20 00:10:07.250000',0,NULL);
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
INSERT INTO "season" VALUES(1,'tripeaks','2025-03-01','2025-03-01',NULL,NULL,NULL);
INSERT INTO "season" VALUES(2,'backhouse','2025-03-01','2025-03-01',NULL,NULL,NULL);
INSERT INTO "season" VALUES(5,'tripeaks','2025-04-01','2025-04-01',NULL,2,NULL);
INSERT INTO "season" VALUES(6,'backhouse','2025-04-01','2025-04-01',NULL,NULL,NULL);
INSERT INTO "season" VALUES(7,'tripeaks','2025-04-01','2025-04-20',2,NULL,NULL);
INSERT INTO "season" VALUES(8,'tripeaks','2025-05-01','2025-05-01',NULL,NULL,NULL);
INSERT INTO "season" VALUES(9,'backhouse','2025-05-01','2025-05-01',NULL,NULL,NULL);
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
INSERT INTO "season_total" VALUES(1,1,'tripeaks',1240,1,0);
INSERT INTO "season_total" VALUES(1,2,'backhouse',21000,1,0);
INSERT INTO "season_total" VALUES(1,5,'tripeaks',1270,1,0);
INSERT INTO "season_total" VALUES(1,6,'backhouse',21000,1,0);
INSERT INTO "season_total" VALUES(1,7,'tripeaks',80,1,0);
INSERT INTO "season_total" VALUES(1,8,'tripeaks',21540,18,5);
INSERT INTO "season_total" VALUES(1,9,'backhouse',13800,2,0);
INSERT INTO "season_total" VALUES(2,1,'tripeaks',6000,3,3);
INSERT INTO "season_total" VALUES(2,2,'backhouse',34600,2,0);
INSERT INTO "season_total" VALUES(2,5,'tripeaks',4000,2,2);
INSERT INTO "season_total" VALUES(2,6,'backhouse',34600,2,0);
INSERT INTO "season_total" VALUES(2,7,'tripeaks',1260,1,0);
INSERT INTO "season_total" VALUES(2,8,'tripeaks',1500,3,1);
INSERT INTO "season_total" VALUES(2,9,'backhouse',20800,2,0);
INSERT INTO "season_total" VALUES(3,1,'tripeaks',1250,1,0);
INSERT INTO "season_total" VALUES(3,2,'backhouse',44800,2,1);
INSERT INTO "season_total" VALUES(3,5,'tripeaks',2000,1,1);
INSERT INTO "season_total" VALUES(3,8,'tripeaks',1280,2,0);
INSERT INTO "season_total" VALUES(3,9,'backhouse',13400,1,0);
INSERT INTO "season_total" VALUES(4,1,'tripeaks',1300,2,0);
INSERT INTO "season_total" VALUES(4,5,'tripeaks',1240,1,0);
INSERT INTO "season_total" VALUES(5,1,'tripeaks',1240,1,0);
INSERT INTO "season_total" VALUES(5,2,'backhouse',7200,1,0);
INSERT INTO "season_total" VALUES(5,5,'tripeaks',750,1,0);
INSERT INTO "season_total" VALUES(6,1,'tripeaks',1250,1,0);
INSERT INTO "season_total" VALUES(6,2,'backhouse',13600,1,0);
INSERT INTO "season_total" VALUES(6,5,'tripeaks',1260,1,0);
INSERT INTO "season_total" VALUES(8,1,'tripeaks',2000,1,1);
INSERT INTO "season_total" VALUES(8,2,'backhouse',21000,1,0);
INSERT INTO "season_total" VALUES(8,5,'tripeaks',1270,1,0);
INSERT INTO "season_total" VALUES(8,8,'tripeaks',2690,2,1);
INSERT INTO "season_total" VALUES(8,9,'backhouse',13400,1,0);
INSERT INTO "season_total" VALUES(9,1,'tripeaks',760,1,0);
INSERT INTO "season_total" VALUES(9,2,'backhouse',31200,1,1);
INSERT INTO "season_total" VALUES(9,5,'tripeaks',740,1,0);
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
INSERT INTO "sqlite_sequence" VALUES('event',54);
INSERT INTO "sqlite_sequence" VALUES('account',10);
INSERT INTO "sqlite_sequence" VALUES('public_key',6);
INSERT INTO "sqlite_sequence" VALUES('notice',49);
INSERT INTO "sqlite_sequence" VALUES('process',79);
INSERT INTO "sqlite_sequence" VALUES('call',79);
INSERT INTO "sqlite_sequence" VALUES('season',9);
INSERT INTO "sqlite_sequence" VALUES('game',79);
INSERT INTO "sqlite_sequence" VALUES('reset',2);
INSERT INTO "sqlite_sequence" VALUES('ban',3);
INSERT INTO "sqlite_sequence" VALUES('correction',3);
COMMIT;
