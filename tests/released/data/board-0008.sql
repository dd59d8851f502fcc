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
	created_from VARCHAR, muted BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT uq_account_handle_key UNIQUE (handle_key)
);
INSERT INTO "account" VALUES(1,'Ada','ada',NULL,0,1,'{"charset": null, "colours": null, "suit_letters": null, "mouse": null, "door_charset": null, "door_colours": null, "door_suit_letters": null, "door_mouse": null, "theme": null, "card_back": null, "cues": false, "effects": true, "four_colour": true, "text_mode": false, "news": true, "quiet": false, "ignoring": [5], "watchable": true, "invitations": true, "winnable_practice": false, "guided": []}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(2,'Bob','bob','$argon2id$v=19$m=19456,t=2,p=1$fqT9HbNOG9GlhTNfM7P4jA$YbPs47jAABmV8iENd+z6WPSssjF+oCOQfGRkmBb+Q1s',0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(3,'Cy','cy',NULL,0,1,'{"charset": null, "colours": null, "suit_letters": null, "mouse": null, "door_charset": null, "door_colours": null, "door_suit_letters": null, "door_mouse": null, "theme": null, "card_back": null, "cues": false, "effects": true, "four_colour": false, "text_mode": false, "news": true, "quiet": true, "ignoring": [], "watchable": false, "invitations": true, "winnable_practice": false, "guided": []}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(4,'Zoë Marsh','zoë marsh',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(5,'Mallory','mallory',NULL,0,0,'{}','2025-09-22 12:00:00.000000',NULL,1);
INSERT INTO "account" VALUES(7,'[TB]alice','[tb]alice',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(8,'[TB]bob','[tb]bob',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(9,'[TB]carol','[tb]carol',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(10,'[TB]dave','[tb]dave',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(11,'[TB]erin','[tb]erin',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(12,'[CV]alice','[cv]alice',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(13,'[CV]finn','[cv]finn',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(14,'ann','ann',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(15,'Pat','pat',NULL,0,1,'{}','2025-09-22 12:00:00.000000',NULL,0);
INSERT INTO "account" VALUES(18,'finn','finn',NULL,0,1,'{}','2025-09-26 12:22:05.000000',NULL,0);
INSERT INTO "account" VALUES(19,'alice','alice',NULL,0,1,'{}','2025-10-07 09:00:01.000000',NULL,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE badge_tally (
	account_id INTEGER NOT NULL,
	edition VARCHAR NOT NULL,
	counts JSON NOT NULL,
	CONSTRAINT pk_badge_tally PRIMARY KEY (account_id),
	CONSTRAINT fk_badge_tally_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "badge_tally" VALUES(1,'d86aaa31cd0cb106','{"through": 73, "waiting": [], "wins": {"tripeaks": 6}, "wins_running": {"tripeaks": 0, "backhouse": 0, "freecell": 0, "klondike": 0}, "days_running": {"tripeaks": [739519, 3]}, "earned": {"first-win": ["2025-09-23T12:00:00+00:00", 11, 0], "hat-trick": ["2025-09-25T12:00:00+00:00", 17, 0]}}');
INSERT INTO "badge_tally" VALUES(2,'d86aaa31cd0cb106','{"through": 94, "waiting": [], "wins": {}, "wins_running": {}, "days_running": {"tripeaks": [739519, 3], "backhouse": [739519, 1], "freecell": [739519, 1], "klondike": [739519, 1]}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(3,'d86aaa31cd0cb106','{"through": 118, "waiting": [110, 115, 117, 118], "wins": {}, "wins_running": {"tripeaks": 0, "backhouse": 0, "freecell": 0, "klondike": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(4,'d86aaa31cd0cb106','{"through": 114, "waiting": [114], "wins": {}, "wins_running": {}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(5,'d86aaa31cd0cb106','{"through": 92, "waiting": [], "wins": {"tripeaks": 1}, "wins_running": {"tripeaks": 1}, "days_running": {}, "earned": {"first-win": ["2025-09-22T12:00:00+00:00", 10, 0]}}');
INSERT INTO "badge_tally" VALUES(7,'d86aaa31cd0cb106','{"through": 1, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(8,'d86aaa31cd0cb106','{"through": 2, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(9,'d86aaa31cd0cb106','{"through": 3, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(10,'d86aaa31cd0cb106','{"through": 4, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(11,'d86aaa31cd0cb106','{"through": 5, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(12,'d86aaa31cd0cb106','{"through": 6, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(13,'d86aaa31cd0cb106','{"through": 7, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(14,'d86aaa31cd0cb106','{"through": 8, "waiting": [], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(15,'d86aaa31cd0cb106','{"through": 113, "waiting": [111, 112, 113], "wins": {"tripeaks": 1}, "wins_running": {"tripeaks": 1}, "days_running": {}, "earned": {"first-win": ["2025-09-22T12:00:00+00:00", 9, 0]}}');
INSERT INTO "badge_tally" VALUES(18,'d86aaa31cd0cb106','{"through": 120, "waiting": [], "wins": {}, "wins_running": {}, "days_running": {}, "earned": {}}');
INSERT INTO "badge_tally" VALUES(19,'d86aaa31cd0cb106','{"through": 123, "waiting": [123], "wins": {}, "wins_running": {"tripeaks": 0}, "days_running": {}, "earned": {}}');
CREATE TABLE ban (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	network VARCHAR NOT NULL,
	reason VARCHAR NOT NULL,
	added_at DATETIME NOT NULL,
	expires_at DATETIME,
	CONSTRAINT uq_ban_network UNIQUE (network)
);
INSERT INTO "ban" VALUES(1,'198.51.100.0/24','','2025-10-08 10:07:00.000000',NULL);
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
INSERT INTO "call" VALUES(1,7,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(2,8,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(3,9,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(4,10,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(5,11,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(6,12,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(7,13,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(8,14,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(9,15,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(10,5,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(11,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(12,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(13,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(14,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(15,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(16,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(17,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(18,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(19,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','hung up');
INSERT INTO "call" VALUES(20,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:02:00.000000','hung up');
INSERT INTO "call" VALUES(21,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:02:00.000000','2025-09-25 12:04:00.000000','hung up');
INSERT INTO "call" VALUES(22,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:04:00.000000','2025-09-25 12:06:00.000000','hung up');
INSERT INTO "call" VALUES(23,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:06:00.000000','2025-09-25 12:08:00.000000','hung up');
INSERT INTO "call" VALUES(24,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:08:00.000000','2025-09-25 12:10:00.000000','hung up');
INSERT INTO "call" VALUES(25,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:10:00.000000','2025-09-25 12:12:00.000000','hung up');
INSERT INTO "call" VALUES(26,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:12:00.000000','2025-09-25 12:14:00.000000','hung up');
INSERT INTO "call" VALUES(27,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:14:00.000000','2025-09-25 12:16:00.000000','hung up');
INSERT INTO "call" VALUES(28,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:16:00.000000','2025-09-25 12:18:00.000000','hung up');
INSERT INTO "call" VALUES(29,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:18:00.000000','2025-09-25 12:20:00.000000','hung up');
INSERT INTO "call" VALUES(30,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-25 12:20:00.000000','2025-09-25 12:22:00.000000','hung up');
INSERT INTO "call" VALUES(31,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','hung up');
INSERT INTO "call" VALUES(32,2,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','hung up');
INSERT INTO "call" VALUES(33,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','hung up');
INSERT INTO "call" VALUES(34,3,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','hung up');
INSERT INTO "call" VALUES(35,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','hung up');
INSERT INTO "call" VALUES(36,3,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','hung up');
INSERT INTO "call" VALUES(37,5,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','hung up');
INSERT INTO "call" VALUES(38,2,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','hung up');
INSERT INTO "call" VALUES(39,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:04.000000','2025-09-26 12:22:04.000000','hung up');
INSERT INTO "call" VALUES(41,15,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','hung up');
INSERT INTO "call" VALUES(42,18,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','hung up');
INSERT INTO "call" VALUES(43,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:06.000000','2025-09-26 12:24:06.000000','hung up');
INSERT INTO "call" VALUES(44,4,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:22:06.000000','2025-09-26 12:24:06.000000','hung up');
INSERT INTO "call" VALUES(45,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:24:06.000000','2025-09-26 12:26:06.000000','hung up');
INSERT INTO "call" VALUES(46,4,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:24:06.000000','2025-09-26 12:26:06.000000','hung up');
INSERT INTO "call" VALUES(47,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:26:06.000000','2025-09-26 12:28:06.000000','hung up');
INSERT INTO "call" VALUES(48,4,2,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:26:06.000000','2025-09-26 12:28:06.000000','hung up');
INSERT INTO "call" VALUES(49,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:29:06.000000','hung up');
INSERT INTO "call" VALUES(50,5,1,'ssh','192.0.2.1',NULL,NULL,'2025-09-26 12:29:06.000000','2025-09-26 12:30:06.000000','hung up');
INSERT INTO "call" VALUES(51,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','hung up');
INSERT INTO "call" VALUES(52,1,2,'ssh','192.0.2.1',NULL,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','hung up');
INSERT INTO "call" VALUES(53,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','hung up');
INSERT INTO "call" VALUES(54,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','hung up');
INSERT INTO "call" VALUES(55,19,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','hung up');
INSERT INTO "call" VALUES(56,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:07:00.000000','2025-10-08 10:09:00.000000','hung up');
INSERT INTO "call" VALUES(57,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:09:00.000000','2025-10-08 10:11:00.000000','hung up');
INSERT INTO "call" VALUES(58,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:11:00.000000','2025-10-08 10:13:00.000000','hung up');
INSERT INTO "call" VALUES(59,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:13:00.000000','2025-10-08 10:15:00.000000','hung up');
INSERT INTO "call" VALUES(60,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:15:00.000000','2025-10-08 10:17:00.000000','hung up');
INSERT INTO "call" VALUES(61,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:17:00.000000','2025-10-08 10:19:00.000000','hung up');
INSERT INTO "call" VALUES(62,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:19:00.000000','2025-10-08 10:21:00.000000','hung up');
INSERT INTO "call" VALUES(63,2,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:21:00.000000','2025-10-08 10:23:00.000000','hung up');
INSERT INTO "call" VALUES(64,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:23:00.000000','2025-10-08 10:25:00.000000','hung up');
INSERT INTO "call" VALUES(65,15,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:25:00.000000','2025-10-08 10:26:00.000000','hung up');
INSERT INTO "call" VALUES(66,4,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:26:00.000000','2025-10-08 10:27:10.000000','hung up');
INSERT INTO "call" VALUES(67,3,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:27:10.000000','2025-10-08 10:29:00.000000','hung up');
INSERT INTO "call" VALUES(68,2,2,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:27:10.000000','2025-10-08 10:29:00.000000','hung up');
INSERT INTO "call" VALUES(69,18,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:00.000000','hung up');
INSERT INTO "call" VALUES(70,1,1,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:30.000000','hung up');
INSERT INTO "call" VALUES(71,19,2,'ssh','192.0.2.1',NULL,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:30.000000','hung up');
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
INSERT INTO "correction" VALUES(1,2,5,'2025-10-08 10:07:00.000000','2025-10-08',50,0,0,0,NULL);
CREATE TABLE daily_deal (
	game VARCHAR NOT NULL,
	day DATE NOT NULL,
	cards VARCHAR NOT NULL, version INTEGER DEFAULT '1' NOT NULL, options JSON DEFAULT '{}' NOT NULL, breaks_ties BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT pk_daily_deal PRIMARY KEY (game, day)
);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-09-23','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H',1,'{"face_down": false}',1);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-09-24','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H',1,'{"face_down": false}',1);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-09-25','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H',1,'{"face_down": false}',1);
INSERT INTO "daily_deal" VALUES('backhouse','2025-09-25','5S JH 8D 4S 2S 2H 4C 7D 9C AD 7S 6S 5C AS 9S QH JC AH 4D KS AC 5D 3H 8S 2C 6D 7C 9H 2D 6C QS 8H 4H KC KD QC 3S 3D TC TH 5H TS JD 8C 9D TD QD 3C JS 6H 7H KH',1,'{}',1);
INSERT INTO "daily_deal" VALUES('freecell','2025-09-25','7C AD 3S 8D 3C 2C AC 6D KH TS 3H KD 4S 2S 5C QH AS 4H 8C 4D QS 5S 7D QD 5D TD 3D 9D QC 9C 6C 2H KS TC 9H 8H JD 8S 6H JH 2D 7H 5H JS 4C JC 9S 7S AH KC 6S TH',1,'{}',1);
INSERT INTO "daily_deal" VALUES('klondike','2025-09-25','3D 8D 6H 5S 5H 2D 7S AH 9D TH AS 5D 8S 4C 5C 7H JD JC JH AD 7D TC TD 9S 2H 2S QC 6C 4H 4S 3S JS 3C KH 4D KC QD QS QH 7C 6D 3H AC 8C 6S KS 9C TS KD 8H 9H 2C',1,'{"draw": 1}',1);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-10-07','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H',1,'{"face_down": false}',1);
INSERT INTO "daily_deal" VALUES('tripeaks','2025-10-08','AC 2C 4S 5C 6C 9C TH 4D 4C AD 2H 9D 5D TD KC JC AH 9S KH 8C 3S 2D 7S JH 6S 5S KS 2S QS TS JS 7D 7C 8D 3C 9H 5H 3D 8S KD 6H TC 8H 3H AS 4H QH QC 7H QD 6D JD',1,'{"face_down": false}',1);
CREATE TABLE day_total (
	account_id INTEGER NOT NULL,
	game VARCHAR NOT NULL,
	era INTEGER NOT NULL,
	day DATE NOT NULL,
	made_up BOOLEAN NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	CONSTRAINT pk_day_total PRIMARY KEY (account_id, game, era, day, made_up),
	CONSTRAINT fk_day_total_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "day_total" VALUES(3,'backhouse',0,'2025-09-25',0,400,1,0);
INSERT INTO "day_total" VALUES(1,'backhouse',0,'2025-09-25',0,1000,1,0);
INSERT INTO "day_total" VALUES(1,'backhouse',0,'2025-10-08',0,200,1,0);
INSERT INTO "day_total" VALUES(3,'freecell',0,'2025-09-25',0,75,1,0);
INSERT INTO "day_total" VALUES(1,'freecell',0,'2025-09-25',0,250,1,0);
INSERT INTO "day_total" VALUES(1,'freecell',0,'2025-10-08',0,0,1,0);
INSERT INTO "day_total" VALUES(1,'klondike',0,'2025-09-25',0,60,1,0);
INSERT INTO "day_total" VALUES(3,'klondike',0,'2025-09-25',0,105,1,0);
INSERT INTO "day_total" VALUES(1,'klondike',0,'2025-10-08',0,55,1,0);
INSERT INTO "day_total" VALUES(10,'tripeaks',0,'2025-09-22',0,10,1,0);
INSERT INTO "day_total" VALUES(11,'tripeaks',0,'2025-09-22',0,10,1,0);
INSERT INTO "day_total" VALUES(8,'tripeaks',0,'2025-09-22',0,20,1,0);
INSERT INTO "day_total" VALUES(9,'tripeaks',0,'2025-09-22',0,20,1,0);
INSERT INTO "day_total" VALUES(13,'tripeaks',0,'2025-09-22',0,20,1,0);
INSERT INTO "day_total" VALUES(7,'tripeaks',0,'2025-09-22',0,30,1,0);
INSERT INTO "day_total" VALUES(12,'tripeaks',0,'2025-09-22',0,60,1,0);
INSERT INTO "day_total" VALUES(14,'tripeaks',0,'2025-09-22',0,100,1,0);
INSERT INTO "day_total" VALUES(5,'tripeaks',0,'2025-09-22',0,2000,1,1);
INSERT INTO "day_total" VALUES(15,'tripeaks',0,'2025-09-22',0,2000,1,1);
INSERT INTO "day_total" VALUES(1,'tripeaks',0,'2025-09-23',0,2000,1,1);
INSERT INTO "day_total" VALUES(1,'tripeaks',0,'2025-09-24',0,2000,1,1);
INSERT INTO "day_total" VALUES(3,'tripeaks',0,'2025-09-25',0,80,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks',0,'2025-09-25',0,2170,2,1);
INSERT INTO "day_total" VALUES(19,'tripeaks',0,'2025-10-07',0,60,1,0);
INSERT INTO "day_total" VALUES(2,'tripeaks',0,'2025-10-07',0,250,1,0);
INSERT INTO "day_total" VALUES(1,'tripeaks',0,'2025-10-08',0,30,1,0);
CREATE TABLE deal_code (
	code VARCHAR NOT NULL,
	game VARCHAR NOT NULL,
	cards VARCHAR NOT NULL,
	daily_on DATE,
	made_on DATE NOT NULL,
	made_by INTEGER NOT NULL,
	CONSTRAINT pk_deal_code PRIMARY KEY (code),
	CONSTRAINT uq_deal_code_game_cards UNIQUE (game, cards)
);
INSERT INTO "deal_code" VALUES('F7HWPCS974C','tripeaks','JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H',NULL,'2025-09-26',1);
CREATE TABLE "door_identity" (
	board VARCHAR NOT NULL,
	external_id VARCHAR NOT NULL,
	account_id INTEGER NOT NULL,
	member_id INTEGER,
	CONSTRAINT pk_door_identity PRIMARY KEY (board, external_id),
	CONSTRAINT fk_door_identity_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_door_identity_member_id FOREIGN KEY(member_id) REFERENCES member_board (id)
);
INSERT INTO "door_identity" VALUES('Member 1 [TB]','alice',7,1);
INSERT INTO "door_identity" VALUES('Member 1 [TB]','bob',8,1);
INSERT INTO "door_identity" VALUES('Member 1 [TB]','carol',9,1);
INSERT INTO "door_identity" VALUES('Member 1 [TB]','dave',10,1);
INSERT INTO "door_identity" VALUES('Member 1 [TB]','erin',11,1);
INSERT INTO "door_identity" VALUES('Member 2 [CV]','alice',12,2);
INSERT INTO "door_identity" VALUES('Member 2 [CV]','finn',13,2);
INSERT INTO "door_identity" VALUES('harbour','7',15,NULL);
INSERT INTO "door_identity" VALUES('harbour','9',3,NULL);
INSERT INTO "door_identity" VALUES('Member 2 [CV]','zoe',4,2);
CREATE TABLE duel (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	game VARCHAR NOT NULL,
	version INTEGER NOT NULL,
	options JSON NOT NULL,
	deals JSON NOT NULL,
	minutes INTEGER,
	challenger_id INTEGER,
	opponent_id INTEGER,
	house VARCHAR,
	call_id INTEGER NOT NULL,
	rated BOOLEAN NOT NULL,
	voided BOOLEAN NOT NULL,
	made_at DATETIME NOT NULL,
	started_at DATETIME,
	outcome VARCHAR,
	takers JSON,
	closed_at DATETIME,
	CONSTRAINT fk_duel_challenger_id FOREIGN KEY(challenger_id) REFERENCES account (id) ON DELETE SET NULL,
	CONSTRAINT fk_duel_opponent_id FOREIGN KEY(opponent_id) REFERENCES account (id) ON DELETE SET NULL
);
INSERT INTO "duel" VALUES(1,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,1,2,NULL,31,1,0,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','finished','[0, 2, 2]','2025-09-26 12:22:00.000000');
INSERT INTO "duel" VALUES(2,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,1,3,NULL,33,1,0,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','finished','[0, 2, 2]','2025-09-26 12:22:01.000000');
INSERT INTO "duel" VALUES(3,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,2,3,NULL,35,1,0,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','finished','[2, 2, 2]','2025-09-26 12:22:02.000000');
INSERT INTO "duel" VALUES(4,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,5,2,NULL,37,1,1,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','finished','[0, 2, 2]','2025-09-26 12:22:03.000000');
INSERT INTO "duel" VALUES(5,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,2,NULL,NULL,39,0,0,'2025-09-26 12:22:04.000000','2025-09-26 12:22:04.000000','finished','[0, 2, 2]','2025-09-26 12:22:04.000000');
INSERT INTO "duel" VALUES(6,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,15,18,NULL,41,1,0,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','finished','[0, 2, 2]','2025-09-26 12:22:05.000000');
INSERT INTO "duel" VALUES(7,'freecell',1,'{}','["JS AD 2C JC 6H JD QC 4C 8S 6C AS 3D QS 4S 3H KC 9D TS KS 3S 8D QH 2S 5D 8H 2H 7S 4H 5H KD 5C QD 3C 4D 9H TC 5S 2D JH 6D AH 8C KH 7C TD 7D AC 9C 7H 6S 9S TH", "8D 4D QS 7D 6H AH AC 6D JC 2S 6S 4C 8C 2H KH AD 5D TD 9S 3S JS 9D 6C 5S 5C QC 4S KC 8S 8H 7H 7C QD 2D QH 3D AS 7S JD 3H KD 2C TS 5H 9H TH JH 3C TC KS 4H 9C", "AC QD TH 8S JS 3H JC QH 6S JD 4C 4S TD TS 3D 9H 7D 6C KH AS KC JH 5C 2D AH 2C QC 6D 7S 5H QS 5S 8D KS 8C 2H 8H 2S 3C 9C 3S 7C 5D 4D 7H AD 6H TC 9S 9D KD 4H"]',15,1,4,NULL,43,1,0,'2025-09-26 12:22:06.000000','2025-09-26 12:22:06.000000','finished','[0, 1, 0]','2025-09-26 12:23:06.000000');
INSERT INTO "duel" VALUES(8,'klondike',1,'{"draw": 1}','["9C 6S 8H JD QH 4C TD 8C 3D 2S 4S QS 2H TC 2C TS KS KH 6D 9S 5H 8D AC 5S 3C QD KD JS AD AS 3H 5D 7D 4D 8S 5C KC JC 9H TH 7C 6H 9D QC 3S JH 6C 7S 2D 4H AH 7H", "QH AS 6S JD 7C 9S TD 8S KC 8C 3S KS 6C AC 7H 2H 3D QS 7D 6H 4C 6D AD 5D TC 5S 8D 2C 9D 8H KH 9C 7S TH 2D 4S KD 3H 4H 9H 4D QC 5H TS 5C JC QD 2S JS AH JH 3C", "7H 4S KD TS QS 6S AH 5S TH KH JS 5H 2D 7D 2C 5C TC 6H 8C JD 4D 2H 7S 8S 3S 5D 3H JH 4C 9H QD AS QH 8D 3D JC QC 3C 4H AC 9C KS 9D 9S 8H 6D KC 7C 6C 2S AD TD"]',NULL,1,4,NULL,45,1,0,'2025-09-26 12:24:06.000000','2025-09-26 12:24:06.000000','finished','[2, 1, 0]','2025-09-26 12:25:06.000000');
INSERT INTO "duel" VALUES(9,'backhouse',1,'{}','["2D 9C 5C 2C QS 8D JH 6C 8H 9H 4D KC KD AC 4S 5D TD 3S QD AS 4H 9S 3C 6S 5S 3D 6D 2S JS 7D 7C QH KH 8S TS JC JD 4C 3H 9D TH 2H TC 8C 7S 7H AD QC 5H 6H KS AH", "9H 5D QH 3C AD KC 7D QD 7S 8H 2C JH QS 8S KS 4S JS JC 2D 6C 9S 3D 7H 3S 9D AH KH TC AC 5C 4C 3H 6D 6H 5H 4H 7C 6S 8C KD TH 8D AS 2H QC 5S TS TD 9C 2S 4D JD", "QH 3D 3H 4D KD TD QD JH 2D 7S AS 7C QC KH 8S 5C 2C AH 6H 4C 4H JS 7H 8D 5H 4S 8C 5S 3S TS 3C JC TH 9C KS 2H 6S TC 9D 2S 5D QS 9S 8H 9H 6C 6D AC AD JD 7D KC"]',5,1,4,NULL,47,0,0,'2025-09-26 12:26:06.000000','2025-09-26 12:26:06.000000','finished','[0, 1, 0]','2025-09-26 12:27:06.000000');
INSERT INTO "duel" VALUES(10,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,3,NULL,'sharp',49,0,0,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','finished','[0, 1, 0]','2025-09-26 12:28:06.000000');
INSERT INTO "duel" VALUES(11,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',NULL,5,1,NULL,50,1,0,'2025-09-26 12:29:06.000000',NULL,'declined','[null, null, null]','2025-09-26 12:29:06.000000');
INSERT INTO "duel" VALUES(12,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',NULL,5,3,NULL,50,1,0,'2025-09-26 12:29:06.000000',NULL,'lapsed','[null, null, null]','2025-10-03 12:29:06.000000');
INSERT INTO "duel" VALUES(13,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,2,1,NULL,51,1,0,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','finished','[0, 2, 2]','2025-10-07 09:00:00.000000');
INSERT INTO "duel" VALUES(14,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',NULL,15,NULL,NULL,65,1,0,'2025-10-08 10:25:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "duel" VALUES(15,'freecell',1,'{}','["JD AC 8C QD 7D 5D 4C 4S 7H 5H 8S 7S 6H 8D 2H 4H TH 5S 2D JC 3C KC 9C 7C 9H 3H KS 2S 9S 6C AD 9D 6D JH 5C AS KD TS QC 3S TC 4D JS AH QS 2C QH 6S 3D KH 8H TD", "4H 7H 9S 6H 8H 8S 3C QD 7C 6D AH KS 5S 9H 2H 3S 2C 4D 4C 4S KH JC TS AC 5C 5D TH AS 5H JS 6C TC AD 2S QH 7S 3D 2D 9C KD 6S 9D QS 8C QC JH 8D JD TD 7D 3H KC", "2C 2S 6C AD KH 9S 6S JD 5H 7H TC QC 9C 2H 3C 5C TD 7D 4D 7S 4S 4H 3S TS KC 3D 2D QS JC 9H 3H JH 8D AH AS 5D 9D 5S 8C KD AC TH 8H 6D JS 4C KS 7C 8S QH 6H QD"]',NULL,4,2,NULL,66,1,0,'2025-10-08 10:26:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "duel" VALUES(16,'klondike',1,'{"draw": 1}','["3S 9S 4D 6H 6D 3C 2H 6C AD 2C JH 8D KD QS 3D 7D 7S TD 3H 2S 5D 4C 9D QC 4S AH TC 7C JD KH 5H KS 9C AC 7H JC 4H QD 8C 5C TS KC 6S 8S 5S 9H 2D QH JS TH AS 8H", "2S 3D 9C 8D TC AD 6H JC 6D TD 2D 8S AS 4C 4H 5D QH TH 5H JD 2H KS 3C 8C QC 2C 6S KH 9D KC JH QS KD 5C 7C 9H JS 3H 3S 8H 6C 4S TS AH 7D 5S 4D 7H AC 7S QD 9S", "6C 9S TC QD 7C 2H TH AD JS AC 7S AS 8C QS KS 9D 2S JD AH KD 5C 6S 8S 8H 4H 8D 2D 5S 9H 5H 7H KC 7D 5D 6H JH 3D KH TD 2C QH 6D 3C JC 4S 3S 3H 4D 9C QC TS 4C"]',NULL,3,2,NULL,67,1,0,'2025-10-08 10:27:10.000000','2025-10-08 10:27:10.000000',NULL,NULL,NULL);
INSERT INTO "duel" VALUES(17,'tripeaks',1,'{"face_down": false}','["JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H", "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"]',5,18,NULL,'novice',69,0,0,'2025-10-08 10:29:00.000000','2025-10-08 10:29:00.000000',NULL,NULL,NULL);
INSERT INTO "duel" VALUES(18,'tripeaks',1,'{"face_down": false}','["7H TS AD 5D 4D AS TC 6D 8C 8D 2D 9D 4S KC 5S AH JS JH 9C KS 6C 3H KH AC 4H 5C 2H QC 7D 9S KD JD 9H 3C TD QH 7C QS 3S 3D QD 6H 8S 8H 5H 7S 2S 6S TH 2C JC 4C", "JC AS 4D 7C AH 8C 7S 5H KD 4C 6H 6C JH 2S 2D 9D QD QS TD JS 3D AD 5C TH 8S 9H KC 7D JD 2C 2H TS 6D 4H KS KH 4S QH 5S 3S 8D AC 9C 7H TC 3C 9S 6S 8H 3H QC 5D", "2D 4H 9C TD 2S JD 6C QS 7H AH QD 4D 5C 6S KH TC 9S AC 8H 8S 2H QH 8C 6H QC TS KS JC KD TH 9H AS 5H 4C 7D JS 3H 6D AD JH 3C 5D 7S KC 9D 4S 7C 2C 5S 3D 8D 3S"]',5,1,19,NULL,70,1,0,'2025-10-08 10:29:00.000000','2025-10-08 10:29:00.000000',NULL,NULL,NULL);
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	kind VARCHAR NOT NULL,
	actor VARCHAR NOT NULL,
	text VARCHAR NOT NULL
);
INSERT INTO "event" VALUES(1,'2025-09-22 12:00:00.000000','account','[TB]alice','first came in through The Bunker');
INSERT INTO "event" VALUES(2,'2025-09-22 12:00:00.000000','account','[TB]bob','first came in through The Bunker');
INSERT INTO "event" VALUES(3,'2025-09-22 12:00:00.000000','account','[TB]carol','first came in through The Bunker');
INSERT INTO "event" VALUES(4,'2025-09-22 12:00:00.000000','account','[TB]dave','first came in through The Bunker');
INSERT INTO "event" VALUES(5,'2025-09-22 12:00:00.000000','account','[TB]erin','first came in through The Bunker');
INSERT INTO "event" VALUES(6,'2025-09-22 12:00:00.000000','account','[CV]alice','first came in through Cove');
INSERT INTO "event" VALUES(7,'2025-09-22 12:00:00.000000','news','[CV]alice','took the lead in TriPeaks with 60');
INSERT INTO "event" VALUES(8,'2025-09-22 12:00:00.000000','account','[CV]finn','first came in through Cove');
INSERT INTO "event" VALUES(9,'2025-09-22 12:00:00.000000','news','ann','took the lead in TriPeaks with 100');
INSERT INTO "event" VALUES(10,'2025-09-22 12:00:00.000000','account','Pat','first came in through harbour');
INSERT INTO "event" VALUES(11,'2025-09-22 12:00:00.000000','account','Cyril','first came in through harbour');
INSERT INTO "event" VALUES(12,'2025-09-22 12:00:00.000000','account','[CV]Zoe','first came in through Cove');
INSERT INTO "event" VALUES(13,'2025-09-22 12:00:00.000000','news','Pat','took the lead in TriPeaks with 2,000');
INSERT INTO "event" VALUES(14,'2025-09-22 12:00:00.000000','news','Mallory','won a game of TriPeaks');
INSERT INTO "event" VALUES(15,'2025-09-23 12:00:00.000000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(16,'2025-09-23 12:00:00.000000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(17,'2025-09-24 12:00:00.000000','news','Ada','took the lead in TriPeaks with 4,000');
INSERT INTO "event" VALUES(18,'2025-09-24 12:00:00.000000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(19,'2025-09-25 12:00:00.000000','news','Ada','won a game of TriPeaks');
INSERT INTO "event" VALUES(20,'2025-09-25 12:00:00.000000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(21,'2025-09-25 12:20:00.000000','news','Cy','took the lead in Klondike with 105');
INSERT INTO "event" VALUES(22,'2025-09-26 12:22:00.000000','news','Ada','beat Bob at TriPeaks, 1-0');
INSERT INTO "event" VALUES(23,'2025-09-26 12:22:01.000000','news','Ada','beat Cy at TriPeaks, 1-0');
INSERT INTO "event" VALUES(24,'2025-09-26 12:22:02.000000','news','Bob','drew with Cy at TriPeaks, 0-0');
INSERT INTO "event" VALUES(25,'2025-09-26 12:22:03.000000','news','Mallory','beat Bob at TriPeaks, 1-0');
INSERT INTO "event" VALUES(26,'2025-09-26 12:22:04.000000','sysop','root','voided duel 4: TriPeaks, "Mallory" against "Bob"');
INSERT INTO "event" VALUES(27,'2025-09-26 12:22:04.000000','news','Bob','beat Leaver at TriPeaks, 1-0');
INSERT INTO "event" VALUES(28,'2025-09-26 12:22:05.000000','news','Pat','beat finn at TriPeaks, 1-0');
INSERT INTO "event" VALUES(29,'2025-09-26 12:23:06.000000','news','Ada','beat Zoë Marsh at FreeCell, 2-1');
INSERT INTO "event" VALUES(30,'2025-09-26 12:25:06.000000','news','Ada','drew with Zoë Marsh at Klondike, 1-1');
INSERT INTO "event" VALUES(31,'2025-09-26 12:27:06.000000','news','Ada','beat Zoë Marsh at Back-house, 2-1');
INSERT INTO "event" VALUES(32,'2025-10-07 09:00:00.000000','news','Bob','beat Ada at TriPeaks, 1-0');
INSERT INTO "event" VALUES(33,'2025-10-07 09:00:01.000000','news','Ada','won today''s TriPeaks deal');
INSERT INTO "event" VALUES(34,'2025-10-08 10:07:00.000000','sysop','root','edited "Mallory": unranked; muted');
INSERT INTO "event" VALUES(35,'2025-10-08 10:07:00.000000','sysop','root','edited "Bob": TriPeaks points 300 (was 250)');
INSERT INTO "event" VALUES(36,'2025-10-08 10:07:00.000000','sysop','root','banned 198.51.100.0/24 for good');
INSERT INTO "event" VALUES(37,'2025-10-08 10:07:00.000000','sysop','root','deleted "Leaver", with 3 games, 1 call and 1 wall line');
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
	ending VARCHAR, version INTEGER DEFAULT '1' NOT NULL, options JSON DEFAULT '{}' NOT NULL, expires BOOLEAN DEFAULT 1 NOT NULL, duel_id INTEGER DEFAULT '0' NOT NULL, duel_side INTEGER, duel_deal INTEGER, tie_break INTEGER DEFAULT '0' NOT NULL,
	CONSTRAINT fk_game_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_game_season_id FOREIGN KEY(season_id) REFERENCES season (id)
);
INSERT INTO "game" VALUES(1,'tripeaks','scored',7,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,1,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(2,'tripeaks','scored',8,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,2,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(3,'tripeaks','scored',9,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,3,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(4,'tripeaks','scored',10,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,4,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(5,'tripeaks','scored',11,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,5,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(6,'tripeaks','scored',12,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19',60,0,0,6,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(7,'tripeaks','scored',13,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,7,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(8,'tripeaks','scored',14,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22',100,0,0,8,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(9,'tripeaks','scored',15,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,9,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(10,'tripeaks','scored',5,1,'2025-09-22','2025-09-22',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,10,NULL,'2025-09-22 12:00:00.000000','2025-09-22 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(11,'tripeaks','scored',1,1,'2025-09-23','2025-09-23',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,11,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(12,'tripeaks','daily',1,NULL,'2025-09-23','2025-09-23',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,12,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,6);
INSERT INTO "game" VALUES(13,'tripeaks','daily',2,NULL,'2025-09-23','2025-09-23',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,13,NULL,'2025-09-23 12:00:00.000000','2025-09-23 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(14,'tripeaks','scored',1,1,'2025-09-24','2025-09-24',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,14,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(15,'tripeaks','daily',1,NULL,'2025-09-24','2025-09-24',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,15,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,6);
INSERT INTO "game" VALUES(16,'tripeaks','daily',2,NULL,'2025-09-24','2025-09-24',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,16,NULL,'2025-09-24 12:00:00.000000','2025-09-24 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(17,'tripeaks','scored',1,1,'2025-09-25','2025-09-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,17,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(18,'tripeaks','daily',1,NULL,'2025-09-25','2025-09-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,18,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,6);
INSERT INTO "game" VALUES(19,'tripeaks','daily',2,NULL,'2025-09-25','2025-09-25',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,19,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:00:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(20,'tripeaks','scored',1,1,'2025-09-25','2025-09-25',0,'9C JH TS 5C 4D 8C 6H 3H 5H 3S QD AD 7C 7S 2C 4S 2H AC 6S 5D 2D 6D 4C 8H JC 9H AH KD 8D 7H QS KC AS 2S 9D 9S 8S JD 3D 5S KS 4H 6C TH QC 7D KH 3C TD QH TC JS','25 23 d 18 19 22 9 20 26 27 17 16 d 24 10 d d 14 d d d d 13 21 12',170,0,0,20,NULL,'2025-09-25 12:00:00.000000','2025-09-25 12:02:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(21,'tripeaks','scored',3,1,'2025-09-25','2025-09-25',0,'2S 8S 6D 8C 9S 9D 7S 7H 2H 6S KC 7D JS QH 6H 4S KD 3C 5H 3D TH AD QS 6C QC 5D TD QD 4H 5S 9H 2D 4D 4C 3H KS 3S AH TS KH AC 8H JH 5C 7C 8D 2C JC 9C TC JD AS','19 d 23 25 d 20 d 21 10 24 d 18',80,0,0,21,NULL,'2025-09-25 12:02:00.000000','2025-09-25 12:04:00.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(22,'backhouse','scored',1,2,'2025-09-25','2025-09-25',0,'KD 7H TD JH JS 4H 5D 4S TH KH AC QD QS 9C 8H 5S AD 2H 4C 5H JD 6D 7S 7C 4D TS 3D QC AH 2S 3S 8S 8D JC 2D 9D 8C AS 3C 6S TC 6H 2C KC 5C 9H 6C 3H KS QH 9S 7D','d d d d d 2 2 d d d d d 2 d d d d 2 d 2 d d d d d',1000,0,0,22,NULL,'2025-09-25 12:04:00.000000','2025-09-25 12:06:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(23,'backhouse','scored',3,2,'2025-09-25','2025-09-25',0,'TS KS 5D 3D JS 8C AS QC TD 6D 5C JC 2S 4D 8H 7S 9S 4S 4H 8D 6H QS 4C AC TC KC JH AD 7C 9C QH 5S KH JD QD 3H 8S 7D 9H 3C 2D AH 5H 7H TH 3S 2C 2H 9D 6S KD 6C','d 2 d 2 d d d d d d d d',400,0,0,23,NULL,'2025-09-25 12:06:00.000000','2025-09-25 12:08:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(24,'backhouse','daily',2,NULL,'2025-09-25','2025-09-25',0,'5S JH 8D 4S 2S 2H 4C 7D 9C AD 7S 6S 5C AS 9S QH JC AH 4D KS AC 5D 3H 8S 2C 6D 7C 9H 2D 6C QS 8H 4H KC KD QC 3S 3D TC TH 5H TS JD 8C 9D TD QD 3C JS 6H 7H KH','2 d d d d d 4 d 2 2 2 d d d d d d 2 d 2 2 d 2 d d',3000,0,0,24,NULL,'2025-09-25 12:08:00.000000','2025-09-25 12:10:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(25,'freecell','scored',1,3,'2025-09-25','2025-09-25',0,'6D 2C JC KC 8D JH 9C 9D 2H AD 5D 7C QD TH TD 9H 6H 8S 3D 5C 3C KH 7H 6C 3H 3S 2S 7S JS 7D 4D AS QC JD KS 4C TC 6S 4S 8H QH 8C 5H 9S QS TS AC 2D 5S AH 4H KD','2h 7h 54 2a 24 23 2b 2h 2h 8h 42x3 52 84 8h 31x2 38 3c 3h 3h 73 1h 7h 87x2 b8 82x2',250,0,0,25,NULL,'2025-09-25 12:10:00.000000','2025-09-25 12:12:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(26,'freecell','scored',3,3,'2025-09-25','2025-09-25',0,'9D 8C AS QH QD 5C JH TH 2D 7S 6C 5D JD 6D 4S 9H QS 4H 2S 7C 3C AH TC AC 7D KS 3H 6H AD 4C 2C 7H 6S KH JS 3S TD 2H 9S JC 3D 8H 5H 8D 9C 5S 8S KC 4D QC TS KD','24 8a 58x2 5h 16 1b 17x2 1c 1h bh 71x3 27',75,0,0,26,NULL,'2025-09-25 12:12:00.000000','2025-09-25 12:14:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(27,'freecell','daily',2,NULL,'2025-09-25','2025-09-25',0,'7C AD 3S 8D 3C 2C AC 6D KH TS 3H KD 4S 2S 5C QH AS 4H 8C 4D QS 5S 7D QD 5D TD 3D 9D QC 9C 6C 2H KS TC 9H 8H JD 8S 6H JH 2D 7H 5H JS 4C JC 9S 7S AH KC 6S TH','1h 74 78 1a 1b 13 1h 53 51x2 6c 76x2 2d 78 7h 27 67 21 42 76 24',75,0,0,27,NULL,'2025-09-25 12:14:00.000000','2025-09-25 12:16:00.000000','resigned',1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(28,'klondike','scored',1,4,'2025-09-25','2025-09-25',0,'3D 9D 7C 9H AS QH KH 6C KS 2D 2C 5S KD 5C 5D TH 7S JH 3S AC 6D QD 9S QC 2S 2H TS 4C 4D JC 3C JD 6S 7D 4H 8S TD 8D 8H 3H 9C TC 4S QS 5H AD AH 7H KC 8C 6H JS','64 d w3 43x2 74 42x2 d d d w6 76 71 d d d d d d d w5 d d d d d',60,0,0,28,NULL,'2025-09-25 12:16:00.000000','2025-09-25 12:18:00.000000','resigned',1,'{"draw": 1}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(29,'klondike','scored',3,4,'2025-09-25','2025-09-25',0,'7D 2H 9H JC 4C 7S 4S 3D 4D 5C 3H QS TH 5S JS 3S QH 4H AC KD 9D 6C 9C 6S 8H 7H 8D AD 6D 2S 2C QC JD 8S KS 5D AS QD KH 7C TC KC 3C 6H 9S 8C TD JH AH TS 2D 5H','4h 7h 75 d d d wh d d d d d',105,0,0,29,NULL,'2025-09-25 12:18:00.000000','2025-09-25 12:20:00.000000','resigned',1,'{"draw": 1}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(30,'klondike','daily',2,NULL,'2025-09-25','2025-09-25',0,'3D 8D 6H 5S 5H 2D 7S AH 9D TH AS 5D 8S 4C 5C 7H JD JC JH AD 7D TC TD 9S 2H 2S QC 6C 4H 4S 3S JS 3C KH 4D KC QD QS QH 7C 6D 3H AC 8C 6S KS 9C TS KD 8H 9H 2C','2h 61 65 76 47 d w4 d d w4 d d d 13x2 w1 71x2 7h 71 57x2 5h d d 27 w2 d',175,0,0,30,NULL,'2025-09-25 12:20:00.000000','2025-09-25 12:22:00.000000','resigned',1,'{"draw": 1}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(31,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,31,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,0,0,0);
INSERT INTO "game" VALUES(32,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,31,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,0,1,0);
INSERT INTO "game" VALUES(33,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,31,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,0,2,0);
INSERT INTO "game" VALUES(34,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,32,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,1,0,0);
INSERT INTO "game" VALUES(35,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,32,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,1,1,0);
INSERT INTO "game" VALUES(36,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,32,NULL,'2025-09-26 12:22:00.000000','2025-09-26 12:22:00.000000','resigned',1,'{"face_down": false}',0,1,1,2,0);
INSERT INTO "game" VALUES(37,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,33,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,0,0,0);
INSERT INTO "game" VALUES(38,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,33,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,0,1,0);
INSERT INTO "game" VALUES(39,'tripeaks','duel',1,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,33,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,0,2,0);
INSERT INTO "game" VALUES(40,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,34,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,1,0,0);
INSERT INTO "game" VALUES(41,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,34,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,1,1,0);
INSERT INTO "game" VALUES(42,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,34,NULL,'2025-09-26 12:22:01.000000','2025-09-26 12:22:01.000000','resigned',1,'{"face_down": false}',0,2,1,2,0);
INSERT INTO "game" VALUES(43,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,35,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,0,0,0);
INSERT INTO "game" VALUES(44,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,35,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,0,1,0);
INSERT INTO "game" VALUES(45,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,35,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,0,2,0);
INSERT INTO "game" VALUES(46,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,36,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,1,0,0);
INSERT INTO "game" VALUES(47,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,36,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,1,1,0);
INSERT INTO "game" VALUES(48,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,36,NULL,'2025-09-26 12:22:02.000000','2025-09-26 12:22:02.000000','resigned',1,'{"face_down": false}',0,3,1,2,0);
INSERT INTO "game" VALUES(49,'tripeaks','duel',5,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,1,37,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,0,0,0);
INSERT INTO "game" VALUES(50,'tripeaks','duel',5,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,1,37,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,0,1,0);
INSERT INTO "game" VALUES(51,'tripeaks','duel',5,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,1,37,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,0,2,0);
INSERT INTO "game" VALUES(52,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,1,38,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,1,0,0);
INSERT INTO "game" VALUES(53,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,1,38,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,1,1,0);
INSERT INTO "game" VALUES(54,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,1,38,NULL,'2025-09-26 12:22:03.000000','2025-09-26 12:22:03.000000','resigned',1,'{"face_down": false}',0,4,1,2,0);
INSERT INTO "game" VALUES(55,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,39,NULL,'2025-09-26 12:22:04.000000','2025-09-26 12:22:04.000000','resigned',1,'{"face_down": false}',0,5,0,0,0);
INSERT INTO "game" VALUES(56,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,39,NULL,'2025-09-26 12:22:04.000000','2025-09-26 12:22:04.000000','resigned',1,'{"face_down": false}',0,5,0,1,0);
INSERT INTO "game" VALUES(57,'tripeaks','duel',2,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,39,NULL,'2025-09-26 12:22:04.000000','2025-09-26 12:22:04.000000','resigned',1,'{"face_down": false}',0,5,0,2,0);
INSERT INTO "game" VALUES(61,'tripeaks','duel',15,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,41,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,0,0,0);
INSERT INTO "game" VALUES(62,'tripeaks','duel',15,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,41,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,0,1,0);
INSERT INTO "game" VALUES(63,'tripeaks','duel',15,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,41,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,0,2,0);
INSERT INTO "game" VALUES(64,'tripeaks','duel',18,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,42,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,1,0,0);
INSERT INTO "game" VALUES(65,'tripeaks','duel',18,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,42,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,1,1,0);
INSERT INTO "game" VALUES(66,'tripeaks','duel',18,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,42,NULL,'2025-09-26 12:22:05.000000','2025-09-26 12:22:05.000000','resigned',1,'{"face_down": false}',0,6,1,2,0);
INSERT INTO "game" VALUES(67,'freecell','duel',1,NULL,'2025-09-26','2025-09-26',0,'JS AD 2C JC 6H JD QC 4C 8S 6C AS 3D QS 4S 3H KC 9D TS KS 3S 8D QH 2S 5D 8H 2H 7S 4H 5H KD 5C QD 3C 4D 9H TC 5S 2D JH 6D AH 8C KH 7C TD 7D AC 9C 7H 6S 9S TH','7h 34 26 1a 1h 85 3b 3c 3d a2 3a 3h 3h 73 1h d1 81 71 7h 8d',150,0,0,43,NULL,'2025-09-26 12:22:06.000000','2025-09-26 12:22:16.000000','resigned',1,'{}',0,7,0,0,0);
INSERT INTO "game" VALUES(68,'freecell','duel',4,NULL,'2025-09-26','2025-09-26',0,'JS AD 2C JC 6H JD QC 4C 8S 6C AS 3D QS 4S 3H KC 9D TS KS 3S 8D QH 2S 5D 8H 2H 7S 4H 5H KD 5C QD 3C 4D 9H TC 5S 2D JH 6D AH 8C KH 7C TD 7D AC 9C 7H 6S 9S TH','7h 34 26 1a 1h 85',50,0,0,44,NULL,'2025-09-26 12:22:16.000000','2025-09-26 12:22:26.000000','resigned',1,'{}',0,7,1,0,0);
INSERT INTO "game" VALUES(69,'freecell','duel',1,NULL,'2025-09-26','2025-09-26',0,'8D 4D QS 7D 6H AH AC 6D JC 2S 6S 4C 8C 2H KH AD 5D TD 9S 3S JS 9D 6C 5S 5C QC 4S KC 8S 8H 7H 7C QD 2D QH 3D AS 7S JD 3H KD 2C TS 5H 9H TH JH 3C TC KS 4H 9C','83 51 5h 51 65 64x2 45x3 8a 8b 8c 8h 85 c5 18x3 35x2 63 65 6h 5h ah',125,0,0,43,NULL,'2025-09-26 12:22:26.000000','2025-09-26 12:22:36.000000','resigned',1,'{}',0,7,0,1,0);
INSERT INTO "game" VALUES(70,'freecell','duel',4,NULL,'2025-09-26','2025-09-26',0,'8D 4D QS 7D 6H AH AC 6D JC 2S 6S 4C 8C 2H KH AD 5D TD 9S 3S JS 9D 6C 5S 5C QC 4S KC 8S 8H 7H 7C QD 2D QH 3D AS 7S JD 3H KD 2C TS 5H 9H TH JH 3C TC KS 4H 9C','83 51 5h 51 65 64x2 45x3 8a 8b 8c 8h 85 c5 18x3 35x2 63 65 6h 5h ah 36x2 2a 2c 2h 21 71 2d 2h 52 5h',200,0,0,44,NULL,'2025-09-26 12:22:36.000000','2025-09-26 12:22:46.000000','resigned',1,'{}',0,7,1,1,0);
INSERT INTO "game" VALUES(71,'freecell','duel',1,NULL,'2025-09-26','2025-09-26',0,'AC QD TH 8S JS 3H JC QH 6S JD 4C 4S TD TS 3D 9H 7D 6C KH AS KC JH 5C 2D AH 2C QC 6D 7S 5H QS 5S 8D KS 8C 2H 8H 2S 3C 9C 3S 7C 5D 4D 7H AD 6H TC 9S 9D KD 4H','6h 1a 14 1b 1h 8c 1d 15 1h 81 b1 48x2 2b 21 71 74 73 71 67 65',75,0,0,43,NULL,'2025-09-26 12:22:46.000000','2025-09-26 12:22:56.000000','resigned',1,'{}',0,7,0,2,0);
INSERT INTO "game" VALUES(72,'freecell','duel',4,NULL,'2025-09-26','2025-09-26',0,'AC QD TH 8S JS 3H JC QH 6S JD 4C 4S TD TS 3D 9H 7D 6C KH AS KC JH 5C 2D AH 2C QC 6D 7S 5H QS 5S 8D KS 8C 2H 8H 2S 3C 9C 3S 7C 5D 4D 7H AD 6H TC 9S 9D KD 4H','6h 1a 14 1b 1h 8c',50,0,0,44,NULL,'2025-09-26 12:22:56.000000','2025-09-26 12:23:06.000000','resigned',1,'{}',0,7,1,2,0);
INSERT INTO "game" VALUES(73,'klondike','duel',1,NULL,'2025-09-26','2025-09-26',0,'9C 6S 8H JD QH 4C TD 8C 3D 2S 4S QS 2H TC 2C TS KS KH 6D 9S 5H 8D AC 5S 3C QD KD JS AD AS 3H 5D 7D 4D 8S 5C KC JC 9H TH 7C 6H 9D QC 3S JH 6C 7S 2D 4H AH 7H','5h 76 d wh d wh d d d d d d d d d d d d d d',95,0,0,45,NULL,'2025-09-26 12:24:06.000000','2025-09-26 12:24:16.000000','resigned',1,'{"draw": 1}',0,8,0,0,0);
INSERT INTO "game" VALUES(74,'klondike','duel',4,NULL,'2025-09-26','2025-09-26',0,'9C 6S 8H JD QH 4C TD 8C 3D 2S 4S QS 2H TC 2C TS KS KH 6D 9S 5H 8D AC 5S 3C QD KD JS AD AS 3H 5D 7D 4D 8S 5C KC JC 9H TH 7C 6H 9D QC 3S JH 6C 7S 2D 4H AH 7H','5h 76 d wh d wh',95,0,0,46,NULL,'2025-09-26 12:24:16.000000','2025-09-26 12:24:26.000000','resigned',1,'{"draw": 1}',0,8,1,0,0);
INSERT INTO "game" VALUES(75,'klondike','duel',1,NULL,'2025-09-26','2025-09-26',0,'QH AS 6S JD 7C 9S TD 8S KC 8C 3S KS 6C AC 7H 2H 3D QS 7D 6H 4C 6D AD 5D TC 5S 8D 2C 9D 8H KH 9C 7S TH 2D 4S KD 3H 4H 9H 4D QC 5H TS 5C JC QD 2S JS AH JH 3C','3h 5h 7h 65 13 31x2 42 63 63 63 34x4 63 76 d d d d d d d',185,0,0,45,NULL,'2025-09-26 12:24:26.000000','2025-09-26 12:24:36.000000','resigned',1,'{"draw": 1}',0,8,0,1,0);
INSERT INTO "game" VALUES(76,'klondike','duel',4,NULL,'2025-09-26','2025-09-26',0,'QH AS 6S JD 7C 9S TD 8S KC 8C 3S KS 6C AC 7H 2H 3D QS 7D 6H 4C 6D AD 5D TC 5S 8D 2C 9D 8H KH 9C 7S TH 2D 4S KD 3H 4H 9H 4D QC 5H TS 5C JC QD 2S JS AH JH 3C','3h 5h 7h 42 13 31x2 65 63 63 63 34x4 63 76 d d d d d d d wh 4h d d d d d w7 27x2 2h',270,0,0,46,NULL,'2025-09-26 12:24:36.000000','2025-09-26 12:24:46.000000','resigned',1,'{"draw": 1}',0,8,1,1,0);
INSERT INTO "game" VALUES(77,'klondike','duel',1,NULL,'2025-09-26','2025-09-26',0,'7H 4S KD TS QS 6S AH 5S TH KH JS 5H 2D 7D 2C 5C TC 6H 8C JD 4D 2H 7S 8S 3S 5D 3H JH 4C 9H QD AS QH 8D 3D JC QC 3C 4H AC 9C KS 9D 9S 8H 6D KC 7C 6C 2S AD TD','34 d w6 d d d wh d d d d d d d d wh w2 d d d',60,0,0,45,NULL,'2025-09-26 12:24:46.000000','2025-09-26 12:24:56.000000','resigned',1,'{"draw": 1}',0,8,0,2,0);
INSERT INTO "game" VALUES(78,'klondike','duel',4,NULL,'2025-09-26','2025-09-26',0,'7H 4S KD TS QS 6S AH 5S TH KH JS 5H 2D 7D 2C 5C TC 6H 8C JD 4D 2H 7S 8S 3S 5D 3H JH 4C 9H QD AS QH 8D 3D JC QC 3C 4H AC 9C KS 9D 9S 8H 6D KC 7C 6C 2S AD TD','34 d d d d wh',35,0,0,46,NULL,'2025-09-26 12:24:56.000000','2025-09-26 12:25:06.000000','resigned',1,'{"draw": 1}',0,8,1,2,0);
INSERT INTO "game" VALUES(79,'backhouse','duel',1,NULL,'2025-09-26','2025-09-26',0,'2D 9C 5C 2C QS 8D JH 6C 8H 9H 4D KC KD AC 4S 5D TD 3S QD AS 4H 9S 3C 6S 5S 3D 6D 2S JS 7D 7C QH KH 8S TS JC JD 4C 3H 9D TH 2H TC 8C 7S 7H AD QC 5H 6H KS AH','d d d d d 4 d d d d d d d 2 d d d 2 d d',800,0,0,47,NULL,'2025-09-26 12:26:06.000000','2025-09-26 12:26:16.000000','resigned',1,'{}',0,9,0,0,0);
INSERT INTO "game" VALUES(80,'backhouse','duel',4,NULL,'2025-09-26','2025-09-26',0,'2D 9C 5C 2C QS 8D JH 6C 8H 9H 4D KC KD AC 4S 5D TD 3S QD AS 4H 9S 3C 6S 5S 3D 6D 2S JS 7D 7C QH KH 8S TS JC JD 4C 3H 9D TH 2H TC 8C 7S 7H AD QC 5H 6H KS AH','d d d d d 4',400,0,0,48,NULL,'2025-09-26 12:26:16.000000','2025-09-26 12:26:26.000000','resigned',1,'{}',0,9,1,0,0);
INSERT INTO "game" VALUES(81,'backhouse','duel',1,NULL,'2025-09-26','2025-09-26',0,'9H 5D QH 3C AD KC 7D QD 7S 8H 2C JH QS 8S KS 4S JS JC 2D 6C 9S 3D 7H 3S 9D AH KH TC AC 5C 4C 3H 6D 6H 5H 4H 7C 6S 8C KD TH 8D AS 2H QC 5S TS TD 9C 2S 4D JD','d 2 d d 2 d d d d d d d d 2 d 4 d d d 2',2200,0,0,47,NULL,'2025-09-26 12:26:26.000000','2025-09-26 12:26:36.000000','resigned',1,'{}',0,9,0,1,0);
INSERT INTO "game" VALUES(82,'backhouse','duel',4,NULL,'2025-09-26','2025-09-26',0,'9H 5D QH 3C AD KC 7D QD 7S 8H 2C JH QS 8S KS 4S JS JC 2D 6C 9S 3D 7H 3S 9D AH KH TC AC 5C 4C 3H 6D 6H 5H 4H 7C 6S 8C KD TH 8D AS 2H QC 5S TS TD 9C 2S 4D JD','d 2 d 2 d d d d d d d d 2 d 4 d d d d d 2 d d d 2 d d d d d',2400,0,0,48,NULL,'2025-09-26 12:26:36.000000','2025-09-26 12:26:46.000000','resigned',1,'{}',0,9,1,1,0);
INSERT INTO "game" VALUES(83,'backhouse','duel',1,NULL,'2025-09-26','2025-09-26',0,'QH 3D 3H 4D KD TD QD JH 2D 7S AS 7C QC KH 8S 5C 2C AH 6H 4C 4H JS 7H 8D 5H 4S 8C 5S 3S TS 3C JC TH 9C KS 2H 6S TC 9D 2S 5D QS 9S 8H 9H 6C 6D AC AD JD 7D KC','d 2 d d d 2 d d d d d d d 2 d 2 d 4 d d',2200,0,0,47,NULL,'2025-09-26 12:26:46.000000','2025-09-26 12:26:56.000000','resigned',1,'{}',0,9,0,2,0);
INSERT INTO "game" VALUES(84,'backhouse','duel',4,NULL,'2025-09-26','2025-09-26',0,'QH 3D 3H 4D KD TD QD JH 2D 7S AS 7C QC KH 8S 5C 2C AH 6H 4C 4H JS 7H 8D 5H 4S 8C 5S 3S TS 3C JC TH 9C KS 2H 6S TC 9D 2S 5D QS 9S 8H 9H 6C 6D AC AD JD 7D KC','d d d 2 2 2',600,0,0,48,NULL,'2025-09-26 12:26:56.000000','2025-09-26 12:27:06.000000','resigned',1,'{}',0,9,1,2,0);
INSERT INTO "game" VALUES(85,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,49,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','won',1,'{"face_down": false}',0,10,0,0,0);
INSERT INTO "game" VALUES(86,'tripeaks','duel',NULL,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','18 26 27 d 17 20 19 d',60,0,0,NULL,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','resigned',1,'{"face_down": false}',0,10,1,0,0);
INSERT INTO "game" VALUES(87,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,49,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','resigned',1,'{"face_down": false}',0,10,0,1,0);
INSERT INTO "game" VALUES(88,'tripeaks','duel',NULL,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','18 26 27 d 17 20 19 d',60,0,0,NULL,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','resigned',1,'{"face_down": false}',0,10,1,1,0);
INSERT INTO "game" VALUES(89,'tripeaks','duel',3,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,49,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','won',1,'{"face_down": false}',0,10,0,2,0);
INSERT INTO "game" VALUES(90,'tripeaks','duel',NULL,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','18 26 27 d 17 20 19 d',60,0,0,NULL,NULL,'2025-09-26 12:28:06.000000','2025-09-26 12:28:06.000000','resigned',1,'{"face_down": false}',0,10,1,2,0);
INSERT INTO "game" VALUES(91,'tripeaks','duel',5,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,50,NULL,'2025-09-26 12:29:06.000000','2025-09-26 12:29:06.000000','resigned',1,'{"face_down": false}',0,11,0,0,0);
INSERT INTO "game" VALUES(92,'tripeaks','duel',5,NULL,'2025-09-26','2025-09-26',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18',30,0,0,50,NULL,'2025-09-26 12:29:06.000000','2025-09-26 12:29:06.000000','resigned',1,'{"face_down": false}',0,12,0,0,0);
INSERT INTO "game" VALUES(93,'tripeaks','duel',2,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,51,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,0,0,0);
INSERT INTO "game" VALUES(94,'tripeaks','duel',2,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,51,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,0,1,0);
INSERT INTO "game" VALUES(95,'tripeaks','duel',2,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,51,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,0,2,0);
INSERT INTO "game" VALUES(96,'tripeaks','duel',1,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,52,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,1,0,0);
INSERT INTO "game" VALUES(97,'tripeaks','duel',1,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,52,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,1,1,0);
INSERT INTO "game" VALUES(98,'tripeaks','duel',1,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','',0,0,0,52,NULL,'2025-10-07 09:00:00.000000','2025-10-07 09:00:00.000000','resigned',1,'{"face_down": false}',0,13,1,2,0);
INSERT INTO "game" VALUES(99,'tripeaks','daily',1,NULL,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8 1 0 d d d 2',2000,1,0,53,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','won',1,'{"face_down": false}',1,0,NULL,NULL,6);
INSERT INTO "game" VALUES(100,'tripeaks','scored',2,5,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19 d 21 d 25 24 22 9 13 d 12 d 16 d 5 d d d 14 d 6 d 11 d 10 15 7 4 d d 17 3 8',250,0,0,54,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(101,'tripeaks','scored',19,5,'2025-10-07','2025-10-07',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23 20 19',60,0,0,55,NULL,'2025-10-07 09:00:01.000000','2025-10-07 09:00:01.000000','resigned',1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(102,'tripeaks','scored',1,5,'2025-10-08','2025-10-08',0,'JC QH 7D 4C 4S 8C 5D 2S QS 8S QC 6S TH 3H JH 3D 4H 2H TS TC 6H KD 3S 4D 7H JD KC 3C 6D AD 5C KH 9S TD 5S QD AS 9C 2D 8D AC 8H KS 7S 6C 2C 7C 9D 9H 5H JS AH','24 20 d 21',30,0,0,56,NULL,'2025-10-08 10:07:00.000000',NULL,NULL,1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(103,'tripeaks','practice',2,NULL,'2025-10-08','2025-10-08',0,'QS 3D AC 2D 7H 9H 4C 3S TC TH 6C 2C 5S 8S 5D TS JD 9D 9C 7C 4D 3H AD QC 7D 2S QH AH KH JH QD 8D JC AS 6D KC KD 6H 9S 8C 5C 2H 4S JS KS 7S 8H TD 6S 3C 4H 5H','23 d 26',20,0,0,57,NULL,'2025-10-08 10:09:00.000000',NULL,NULL,1,'{"face_down": false}',0,0,NULL,NULL,0);
INSERT INTO "game" VALUES(104,'backhouse','scored',1,6,'2025-10-08','2025-10-08',0,'5H 5C AD 9D JS 6D 8S 4H 6S TH JH 7H 9S 5S QD 6C 2C QS 7D 3H AS JD TC AH 6H 3S 8D 8H TS KC TD 2D 8C QH 3D AC KH 9H 7S 2H 2S 4S 5D JC 4C QC KS 7C 9C KD 4D 3C','d d 2 d',200,0,0,58,NULL,'2025-10-08 10:11:00.000000',NULL,NULL,1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(105,'backhouse','practice',2,NULL,'2025-10-08','2025-10-08',0,'TS 6S 5S QD 2H JD 8H TC 5C 7H JC 3C QH AD 4S 9H 4H 7D JH 5H 9C AC TD 2D KH 9D AH 6D QC 9S 8S 7C 6H 8D 3H 3D 7S 3S QS KS JS KD 8C 2C 4D 2S 4C KC TH 5D 6C AS','d d d',0,0,0,59,NULL,'2025-10-08 10:13:00.000000',NULL,NULL,1,'{}',0,0,NULL,NULL,0);
INSERT INTO "game" VALUES(106,'freecell','scored',1,7,'2025-10-08','2025-10-08',0,'TC JC 4D 7S 3D AH 2C 5S 2H KD 2D 9C 5C 6C QS 4H QD 3S 6D 4S 5D AC KS AS 4C JD AD JH 8S 9D TH 7H 6H TS 3H 6S KH 2S 8C 7C 8H 5H 9S TD 7D QH 3C JS KC QC 9H 8D','61 81 84 8a',0,0,0,60,NULL,'2025-10-08 10:15:00.000000',NULL,NULL,1,'{}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(107,'freecell','practice',2,NULL,'2025-10-08','2025-10-08',0,'4D 9S 5D JC 6D 7H 9D TH 6C 3C 9C 3S QD 8D 7S 5H TS QS 2C KS 8H JS KH 7D 9H AC AD JH 2D AH 3H 8S KC 4C 2H TD QH 6H 8C AS 5S TC 4H 7C KD 2S 5C 4S JD 6S QC 3D','8a 8h 6h',50,0,0,61,NULL,'2025-10-08 10:17:00.000000',NULL,NULL,1,'{}',0,0,NULL,NULL,0);
INSERT INTO "game" VALUES(108,'klondike','scored',1,8,'2025-10-08','2025-10-08',0,'5H 4D 2H 2S 7H 7C AH 3H TH 8H 6D 6C 4C JS TC TD KC TS 4H JD 8C 3S 7D JC KD 9D AS 8S 4S 6S 9H 7S JH 3C QD QH KS 6H QS 2D 9C 5S 5D 8D 9S AD 2C QC AC KH 5C 3D','57 76x2 7h d',55,0,0,62,NULL,'2025-10-08 10:19:00.000000',NULL,NULL,1,'{"draw": 1}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(109,'klondike','practice',2,NULL,'2025-10-08','2025-10-08',0,'3S 2S TC AD 9C 6S 3D 4H 9S 6C 6H 7H TH QD KD 2H 9H QS JH 5H 5D 7S 5C 9D 3H 7C KC 2C 5S 7D 8S 2D AH 8H QH 8D KH 4S QC 4C JC 3C 6D 8C 4D AS JS AC KS TS JD TD','25 d d',10,0,0,63,NULL,'2025-10-08 10:21:00.000000',NULL,NULL,1,'{"draw": 1}',0,0,NULL,NULL,0);
INSERT INTO "game" VALUES(110,'tripeaks','daily',3,NULL,'2025-10-08','2025-10-08',0,'AC 2C 4S 5C 6C 9C TH 4D 4C AD 2H 9D 5D TD KC JC AH 9S KH 8C 3S 2D 7S JH 6S 5S KS 2S QS TS JS 7D 7C 8D 3C 9H 5H 3D 8S KD 6H TC 8H 3H AS 4H QH QC 7H QD 6D JD','18 d 23',20,0,0,64,NULL,'2025-10-08 10:23:00.000000',NULL,NULL,1,'{"face_down": false}',1,0,NULL,NULL,0);
INSERT INTO "game" VALUES(111,'tripeaks','duel',15,NULL,'2025-10-08','2025-10-08',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26 18 d 23',40,0,0,65,NULL,'2025-10-08 10:25:00.000000','2025-10-08 10:25:00.000000','resigned',1,'{"face_down": false}',0,14,0,0,0);
INSERT INTO "game" VALUES(112,'tripeaks','duel',15,NULL,'2025-10-08','2025-10-08',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27',10,0,0,65,NULL,'2025-10-08 10:25:00.000000','2025-10-08 10:25:00.000000','resigned',1,'{"face_down": false}',0,14,0,1,0);
INSERT INTO "game" VALUES(113,'tripeaks','duel',15,NULL,'2025-10-08','2025-10-08',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,65,NULL,'2025-10-08 10:25:00.000000','2025-10-08 10:25:00.000000','resigned',1,'{"face_down": false}',0,14,0,2,0);
INSERT INTO "game" VALUES(114,'freecell','duel',4,NULL,'2025-10-08','2025-10-08',0,'JD AC 8C QD 7D 5D 4C 4S 7H 5H 8S 7S 6H 8D 2H 4H TH 5S 2D JC 3C KC 9C 7C 9H 3H KS 2S 9S 6C AD 9D 6D JH 5C AS KD TS QC 3S TC 4D JS AH QS 2C QH 6S 3D KH 8H TD','4a 4h 4h 4h 61 7b 72 7h 37 3c',100,0,0,66,NULL,'2025-10-08 10:26:00.000000','2025-10-08 10:26:10.000000','resigned',1,'{}',0,15,0,0,0);
INSERT INTO "game" VALUES(115,'klondike','duel',3,NULL,'2025-10-08','2025-10-08',0,'3S 9S 4D 6H 6D 3C 2H 6C AD 2C JH 8D KD QS 3D 7D 7S TD 3H 2S 5D 4C 9D QC 4S AH TC 7C JD KH 5H KS 9C AC 7H JC 4H QD 8C 5C TS KC 6S 8S 5S 9H 2D QH JS TH AS 8H','6h d w3 d d w2 d d d wh d d d d d d d w3 53 54',80,0,0,67,NULL,'2025-10-08 10:27:10.000000','2025-10-08 10:27:20.000000','resigned',1,'{"draw": 1}',0,16,0,0,0);
INSERT INTO "game" VALUES(116,'klondike','duel',2,NULL,'2025-10-08','2025-10-08',0,'3S 9S 4D 6H 6D 3C 2H 6C AD 2C JH 8D KD QS 3D 7D 7S TD 3H 2S 5D 4C 9D QC 4S AH TC 7C JD KH 5H KS 9C AC 7H JC 4H QD 8C 5C TS KC 6S 8S 5S 9H 2D QH JS TH AS 8H','6h d d d w2 d d d wh',60,0,0,68,NULL,'2025-10-08 10:27:20.000000','2025-10-08 10:27:30.000000','resigned',1,'{"draw": 1}',0,16,1,0,0);
INSERT INTO "game" VALUES(117,'klondike','duel',3,NULL,'2025-10-08','2025-10-08',0,'2S 3D 9C 8D TC AD 6H JC 6D TD 2D 8S AS 4C 4H 5D QH TH 5H JD 2H KS 3C 8C QC 2C 6S KH 9D KC JH QS KD 5C 7C 9H JS 3H 3S 8H 6C 4S TS AH 7D 5S 4D 7H AC 7S QD 9S','34 d d d d w7 d d d d d d d d d d d d wh d',35,0,0,67,NULL,'2025-10-08 10:27:30.000000','2025-10-08 10:27:40.000000','resigned',1,'{"draw": 1}',0,16,0,1,0);
INSERT INTO "game" VALUES(118,'klondike','duel',3,NULL,'2025-10-08','2025-10-08',0,'6C 9S TC QD 7C 2H TH AD JS AC 7S AS 8C QS KS 9D 2S JD AH KD 5C 6S 8S 8H 4H 8D 2D 5S 9H 5H 7H KC 7D 5D 6H JH 3D KH TD 2C QH 6D 3C JC 4S 3S 3H 4D 9C QC TS 4C','2h 4h 62 d d w1 d d d w5 15x2 w1 d d d w3 d d d d',80,0,0,67,NULL,'2025-10-08 10:27:40.000000','2025-10-08 10:27:50.000000','resigned',1,'{"draw": 1}',0,16,0,2,0);
INSERT INTO "game" VALUES(119,'klondike','duel',2,NULL,'2025-10-08','2025-10-08',0,'2S 3D 9C 8D TC AD 6H JC 6D TD 2D 8S AS 4C 4H 5D QH TH 5H JD 2H KS 3C 8C QC 2C 6S KH 9D KC JH QS KD 5C 7C 9H JS 3H 3S 8H 6C 4S TS AH 7D 5S 4D 7H AC 7S QD 9S','34 d d d',10,0,0,68,NULL,'2025-10-08 10:27:50.000000',NULL,NULL,1,'{"draw": 1}',0,16,1,1,0);
INSERT INTO "game" VALUES(120,'tripeaks','duel',18,NULL,'2025-10-08','2025-10-08',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','27 26',20,0,0,69,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:00.000000','resigned',1,'{"face_down": false}',0,17,0,0,0);
INSERT INTO "game" VALUES(121,'tripeaks','duel',NULL,NULL,'2025-10-08','2025-10-08',0,'JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H','18 26 27 d 17 20 19 d',60,0,0,NULL,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:00.000000','resigned',1,'{"face_down": false}',0,17,1,0,0);
INSERT INTO "game" VALUES(122,'tripeaks','duel',1,NULL,'2025-10-08','2025-10-08',0,'7H TS AD 5D 4D AS TC 6D 8C 8D 2D 9D 4S KC 5S AH JS JH 9C KS 6C 3H KH AC 4H 5C 2H QC 7D 9S KD JD 9H 3C TD QH 7C QS 3S 3D QD 6H 8S 8H 5H 7S 2S 6S TH 2C JC 4C','20 25 24 21 26 15 22 27 16 d d 23 13 d d d 12 14 7 d',140,0,0,70,NULL,'2025-10-08 10:29:00.000000','2025-10-08 10:29:10.000000','resigned',1,'{"face_down": false}',0,18,0,0,0);
INSERT INTO "game" VALUES(123,'tripeaks','duel',19,NULL,'2025-10-08','2025-10-08',0,'7H TS AD 5D 4D AS TC 6D 8C 8D 2D 9D 4S KC 5S AH JS JH 9C KS 6C 3H KH AC 4H 5C 2H QC 7D 9S KD JD 9H 3C TD QH 7C QS 3S 3D QD 6H 8S 8H 5H 7S 2S 6S TH 2C JC 4C','20 25 24 21 26 15',60,0,0,71,NULL,'2025-10-08 10:29:10.000000','2025-10-08 10:29:20.000000','resigned',1,'{"face_down": false}',0,18,1,0,0);
INSERT INTO "game" VALUES(124,'tripeaks','duel',1,NULL,'2025-10-08','2025-10-08',0,'JC AS 4D 7C AH 8C 7S 5H KD 4C 6H 6C JH 2S 2D 9D QD QS TD JS 3D AD 5C TH 8S 9H KC 7D JD 2C 2H TS 6D 4H KS KH 4S QH 5S 3S 8D AC 9C 7H TC 3C 9S 6S 8H 3H QC 5D','18 19 23',30,0,0,70,NULL,'2025-10-08 10:29:20.000000',NULL,NULL,1,'{"face_down": false}',0,18,0,1,0);
CREATE TABLE graded_deal (
	game VARCHAR NOT NULL,
	day DATE NOT NULL,
	version INTEGER NOT NULL,
	options JSON NOT NULL,
	cards VARCHAR NOT NULL,
	CONSTRAINT pk_graded_deal PRIMARY KEY (game, day)
);
INSERT INTO "graded_deal" VALUES('tripeaks','2025-10-09',1,'{"face_down": false}','8S 9C 9H 3C 7S QS 8D 4S TD 3H KC KD 4H 6C 2S JD AC 6D AD 5S JH AH 9S TH 4C 2D QH QD 3S TC KH 7H 8C JC JS 7C 2C 6S 5H QC TS AS 7D 9D 8H 6H 5C KS 4D 5D 2H 3D');
INSERT INTO "graded_deal" VALUES('tripeaks','2025-10-10',1,'{"face_down": false}','9C TS AH TD 5D 6H 3C QD 8C 7D JS 3D 2D 8H QH 2H 4D AC 9H TC 5H QS 6S 5C QC 7S 4S 5S 9S 8D JD 3H 8S KC KD JC 7C 3S AS 7H JH 2C AD KH 9D 6D 2S KS TH 6C 4H 4C');
INSERT INTO "graded_deal" VALUES('tripeaks','2025-10-11',1,'{"face_down": false}','KS 4H 7S 2H JS KD 7D 5S 9C 8S TS JD 3H TD 6D 5H QC 5D AC 9S 2D KH 3S 2C 3D AS 4S 8H 3C 7H 6H QD 8C 5C KC 9H JH TC AD 9D QH 2S 4C JC AH 6S 7C 8D TH 6C 4D QS');
INSERT INTO "graded_deal" VALUES('tripeaks','2025-10-12',1,'{"face_down": false}','9D QS TH 9H 3H 7S 6C 2H JH TD JC QC AS 7C 4S 2S 6H 8S 4H 6S AD 3C 5H KS 8D 9C 3S KC 5S 6D KD JS 4D 8H KH 7H JD AH 3D 8C TS 2C QD 7D AC 9S QH 4C 5D TC 5C 2D');
CREATE TABLE member_board (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name VARCHAR NOT NULL,
	tag VARCHAR NOT NULL,
	name_key VARCHAR,
	tag_key VARCHAR,
	secret_hash VARCHAR,
	networks JSON NOT NULL,
	nodes INTEGER NOT NULL,
	alias_first BOOLEAN NOT NULL,
	added_at DATETIME NOT NULL,
	removed_at DATETIME,
	CONSTRAINT uq_member_board_name_key UNIQUE (name_key),
	CONSTRAINT uq_member_board_tag_key UNIQUE (tag_key),
	CONSTRAINT uq_member_board_secret_hash UNIQUE (secret_hash)
);
INSERT INTO "member_board" VALUES(1,'The Bunker','TB','the bunker','tb','6dc793d15903d0dfe144a0da596809720bb2d04d1a78cf89df9b1d61b43a7ff1','["192.0.2.0/28"]',20,0,'2025-09-22 12:00:00.000000',NULL);
INSERT INTO "member_board" VALUES(2,'Cove','CV','cove','cv','0d07b7bcacb5e7e7f652b627074cd71d5c25224958b6719ea23d61071712ea85','[]',20,0,'2025-09-22 12:00:00.000000',NULL);
INSERT INTO "member_board" VALUES(3,'Quiet','QT','quiet','qt','9e00ae7db0e62f126584e5f83fca3ad9f5e6dd890005dbbef95d2f181bb34637','[]',20,0,'2025-09-22 12:00:00.000000',NULL);
CREATE TABLE message (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account_id INTEGER NOT NULL,
	to_id INTEGER NOT NULL,
	at DATETIME NOT NULL,
	text VARCHAR NOT NULL,
	shown BOOLEAN NOT NULL,
	CONSTRAINT fk_message_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE,
	CONSTRAINT fk_message_to_id FOREIGN KEY(to_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "message" VALUES(1,1,2,'2025-10-08 10:05:00.000000','A rematch tonight?',0);
INSERT INTO "message" VALUES(2,15,3,'2025-10-08 10:06:00.000000','Hello from the harbour.',0);
INSERT INTO "message" VALUES(3,5,1,'2025-10-08 10:07:00.000000','Psst.',0);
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
INSERT INTO "notice" VALUES(42,'2025-10-07 09:00:00.000000','duel','Bob invites you to a live TriPeaks duel. See U at the menu.',NULL,1,NULL);
INSERT INTO "notice" VALUES(43,'2025-10-07 09:00:00.000000','news','Bob beat Ada at TriPeaks, 1-0',NULL,2,NULL);
INSERT INTO "notice" VALUES(44,'2025-10-07 09:00:01.000000','news','Ada won today''s TriPeaks deal',NULL,1,NULL);
INSERT INTO "notice" VALUES(45,'2025-10-08 10:07:00.000000','changed','',NULL,5,NULL);
INSERT INTO "notice" VALUES(46,'2025-10-08 10:07:00.000000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(47,'2025-10-08 10:07:00.000000','changed','',NULL,2,NULL);
INSERT INTO "notice" VALUES(48,'2025-10-08 10:07:00.000000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(49,'2025-10-08 10:07:00.000000','bans','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(50,'2025-10-08 10:07:00.000000','changed','',NULL,6,NULL);
INSERT INTO "notice" VALUES(51,'2025-10-08 10:07:00.000000','changed','',NULL,NULL,NULL);
INSERT INTO "notice" VALUES(52,'2025-10-08 10:26:00.000000','duel','Zoë Marsh challenges you at FreeCell. See U at the menu.',NULL,2,NULL);
INSERT INTO "notice" VALUES(53,'2025-10-08 10:27:10.000000','duel','Cy challenges you at Klondike. See U at the menu.',NULL,2,NULL);
INSERT INTO "notice" VALUES(54,'2025-10-08 10:27:10.000000','duel','Bob has taken up your Klondike challenge.',NULL,3,NULL);
INSERT INTO "notice" VALUES(55,'2025-10-08 10:29:00.000000','duel','Ada invites you to a live TriPeaks duel. See U at the menu.',NULL,19,NULL);
CREATE TABLE pending_key (
	account_id INTEGER NOT NULL,
	fingerprint VARCHAR NOT NULL,
	added_at DATETIME NOT NULL,
	CONSTRAINT pk_pending_key PRIMARY KEY (account_id, fingerprint),
	CONSTRAINT fk_pending_key_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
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
INSERT INTO "public_key" VALUES(1,1,'SHA256:DuxmNwCNVD8bBoV0H+1wkyt20hkvbl9+MPcRtZxmxiQ','ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIE5vPVa891wSOnmU1aYeOrGkOjPI4kpgN5NPoIw4jG9i','laptop','2025-09-22 12:00:00.000000');
CREATE TABLE rating (
	game VARCHAR NOT NULL,
	account_id INTEGER NOT NULL,
	mean DOUBLE NOT NULL,
	doubt DOUBLE NOT NULL,
	played INTEGER NOT NULL,
	won INTEGER NOT NULL,
	CONSTRAINT pk_rating PRIMARY KEY (game, account_id),
	CONSTRAINT fk_rating_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "rating" VALUES('freecell',1,1.56069522792857765121e+03,1.94498916785536493994e+02,1,1);
INSERT INTO "rating" VALUES('freecell',4,1.43930477207142234878e+03,1.94498916785536493994e+02,1,0);
INSERT INTO "rating" VALUES('klondike',1,1500.0,1.94498916785536493994e+02,1,0);
INSERT INTO "rating" VALUES('klondike',4,1500.0,1.94498916785536493994e+02,1,0);
INSERT INTO "rating" VALUES('tripeaks',1,1.54149487751488663885e+03,1.84898362709806093557e+02,3,2);
INSERT INTO "rating" VALUES('tripeaks',2,1.51141951139956768205e+03,1.84705916956038890923e+02,3,1);
INSERT INTO "rating" VALUES('tripeaks',3,1.44391073291622910801e+03,1.89167602949015304153e+02,2,0);
INSERT INTO "rating" VALUES('tripeaks',15,1.56069522792857765121e+03,1.94498916785536493994e+02,1,1);
INSERT INTO "rating" VALUES('tripeaks',18,1.43930477207142234878e+03,1.94498916785536493994e+02,1,0);
CREATE TABLE rating_mark (
	game VARCHAR NOT NULL,
	closed_at DATETIME NOT NULL,
	duel_id INTEGER NOT NULL,
	CONSTRAINT pk_rating_mark PRIMARY KEY (game)
);
INSERT INTO "rating_mark" VALUES('freecell','2025-09-26 12:23:06.000000',7);
INSERT INTO "rating_mark" VALUES('klondike','2025-09-26 12:25:06.000000',8);
INSERT INTO "rating_mark" VALUES('tripeaks','2025-10-07 09:00:00.000000',13);
CREATE TABLE reset (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at DATETIME NOT NULL,
	all_time BOOLEAN NOT NULL,
	undone_at DATETIME
);
CREATE TABLE season (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	game VARCHAR NOT NULL,
	month DATE NOT NULL,
	first_day DATE NOT NULL,
	started_by INTEGER,
	ended_by INTEGER,
	put_away_by INTEGER, era INTEGER DEFAULT '0' NOT NULL,
	CONSTRAINT fk_season_ended_by FOREIGN KEY(ended_by) REFERENCES reset (id),
	CONSTRAINT fk_season_put_away_by FOREIGN KEY(put_away_by) REFERENCES reset (id),
	CONSTRAINT fk_season_started_by FOREIGN KEY(started_by) REFERENCES reset (id)
);
INSERT INTO "season" VALUES(1,'tripeaks','2025-09-01','2025-09-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(2,'backhouse','2025-09-01','2025-09-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(3,'freecell','2025-09-01','2025-09-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(4,'klondike','2025-09-01','2025-09-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(5,'tripeaks','2025-10-01','2025-10-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(6,'backhouse','2025-10-01','2025-10-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(7,'freecell','2025-10-01','2025-10-01',NULL,NULL,NULL,0);
INSERT INTO "season" VALUES(8,'klondike','2025-10-01','2025-10-01',NULL,NULL,NULL,0);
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
INSERT INTO "season_total" VALUES(1,1,'tripeaks',6170,4,3);
INSERT INTO "season_total" VALUES(1,2,'backhouse',1000,1,0);
INSERT INTO "season_total" VALUES(1,3,'freecell',250,1,0);
INSERT INTO "season_total" VALUES(1,4,'klondike',60,1,0);
INSERT INTO "season_total" VALUES(1,5,'tripeaks',30,1,0);
INSERT INTO "season_total" VALUES(1,6,'backhouse',200,1,0);
INSERT INTO "season_total" VALUES(1,7,'freecell',0,1,0);
INSERT INTO "season_total" VALUES(1,8,'klondike',55,1,0);
INSERT INTO "season_total" VALUES(2,5,'tripeaks',300,1,0);
INSERT INTO "season_total" VALUES(3,1,'tripeaks',80,1,0);
INSERT INTO "season_total" VALUES(3,2,'backhouse',400,1,0);
INSERT INTO "season_total" VALUES(3,3,'freecell',75,1,0);
INSERT INTO "season_total" VALUES(3,4,'klondike',105,1,0);
INSERT INTO "season_total" VALUES(5,1,'tripeaks',2000,1,1);
INSERT INTO "season_total" VALUES(7,1,'tripeaks',30,1,0);
INSERT INTO "season_total" VALUES(8,1,'tripeaks',20,1,0);
INSERT INTO "season_total" VALUES(9,1,'tripeaks',20,1,0);
INSERT INTO "season_total" VALUES(10,1,'tripeaks',10,1,0);
INSERT INTO "season_total" VALUES(11,1,'tripeaks',10,1,0);
INSERT INTO "season_total" VALUES(12,1,'tripeaks',60,1,0);
INSERT INTO "season_total" VALUES(13,1,'tripeaks',20,1,0);
INSERT INTO "season_total" VALUES(14,1,'tripeaks',100,1,0);
INSERT INTO "season_total" VALUES(15,1,'tripeaks',2000,1,1);
INSERT INTO "season_total" VALUES(19,5,'tripeaks',60,1,0);
CREATE TABLE wall_line (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	account_id INTEGER NOT NULL,
	at DATETIME NOT NULL,
	text VARCHAR NOT NULL,
	CONSTRAINT fk_wall_line_account_id FOREIGN KEY(account_id) REFERENCES account (id) ON DELETE CASCADE
);
INSERT INTO "wall_line" VALUES(1,1,'2025-10-08 10:01:00.000000','Three peaks before breakfast.');
INSERT INTO "wall_line" VALUES(2,4,'2025-10-08 10:02:00.000000','Ça va? Who is for FreeCell?');
INSERT INTO "wall_line" VALUES(3,5,'2025-10-08 10:03:00.000000','BUY MY DECKS');
CREATE INDEX ix_account_created_from ON account (created_from);
CREATE INDEX ix_account_ranked ON account (ranked);
CREATE INDEX ix_event_at ON event (at);
CREATE INDEX ix_call_account_id_ended_at ON call (account_id, ended_at);
CREATE INDEX ix_call_address ON call (address);
CREATE INDEX ix_call_started_at ON call (started_at);
CREATE INDEX ix_public_key_account_id ON public_key (account_id);
CREATE INDEX ix_season_game_month ON season (game, month);
CREATE INDEX ix_correction_account_id ON correction (account_id);
CREATE INDEX ix_correction_season_id ON correction (season_id);
CREATE INDEX ended_games_by_score ON game (account_id, game, score) WHERE ended_at IS NOT NULL;
CREATE INDEX ix_game_account_id_game_mode_dealt_on ON game (account_id, game, mode, dealt_on);
CREATE INDEX ix_game_day_game_mode ON game (day, game, mode);
CREATE INDEX ix_game_season_id ON game (season_id);
CREATE INDEX ix_node_process_id ON node (process_id);
CREATE INDEX ix_node_watching ON node (watching);
CREATE INDEX ix_season_total_season_id_points ON season_total (season_id, points);
CREATE INDEX ix_door_identity_account_id ON door_identity (account_id);
CREATE INDEX ix_door_identity_member_id ON door_identity (member_id);
CREATE INDEX ix_season_game_put_away_by ON season (game, put_away_by);
CREATE INDEX day_tables ON day_total (game, era, day, made_up, points, played, won);
CREATE INDEX ix_duel_challenger_id ON duel (challenger_id);
CREATE INDEX ix_duel_opponent_id ON duel (opponent_id);
CREATE INDEX ix_duel_outcome_game_closed_at ON duel (outcome, game, closed_at);
CREATE UNIQUE INDEX one_open_game ON game (account_id, game, mode, duel_id) WHERE ended_at IS NULL;
CREATE UNIQUE INDEX duel_games ON game (duel_id, duel_side, duel_deal) WHERE duel_deal IS NOT NULL;
CREATE INDEX ix_wall_line_account_id_at ON wall_line (account_id, at);
CREATE INDEX ix_message_account_id_at ON message (account_id, at);
CREATE INDEX ix_message_to_id ON message (to_id);
CREATE INDEX ix_message_shown ON message (shown);
CREATE INDEX daily_results ON game (day, game, mode, score, tie_break, account_id, ending, voided, ended_at, season_id) WHERE ended_at IS NOT NULL AND season_id IS NULL;
CREATE INDEX ix_deal_code_made_on_made_by ON deal_code (made_on, made_by);
CREATE INDEX ix_rating_game_mean ON rating (game, mean);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('account',19);
INSERT INTO "sqlite_sequence" VALUES('notice',55);
INSERT INTO "sqlite_sequence" VALUES('public_key',1);
INSERT INTO "sqlite_sequence" VALUES('member_board',3);
INSERT INTO "sqlite_sequence" VALUES('event',37);
INSERT INTO "sqlite_sequence" VALUES('process',71);
INSERT INTO "sqlite_sequence" VALUES('call',71);
INSERT INTO "sqlite_sequence" VALUES('season',8);
INSERT INTO "sqlite_sequence" VALUES('game',124);
INSERT INTO "sqlite_sequence" VALUES('duel',18);
INSERT INTO "sqlite_sequence" VALUES('wall_line',4);
INSERT INTO "sqlite_sequence" VALUES('message',3);
INSERT INTO "sqlite_sequence" VALUES('correction',1);
INSERT INTO "sqlite_sequence" VALUES('ban',1);
COMMIT;
