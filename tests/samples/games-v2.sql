PRAGMA application_id = 1416776535;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE evidence (game INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
           checksum INTEGER NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;
INSERT INTO "evidence" VALUES(1,0,'one',2035439103);
INSERT INTO "evidence" VALUES(1,1,'two',798257368);
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
           started TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'hearts','2026-12-25T17:31:20+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "100", "deals": "none", "minutes": "none", "exact-halves": "no", "tie": "shared", "first-lead": "lowest-club", "first-trick": "barred", "lead-hearts": "once-broken", "queen-breaks": "no", "queen-early": "yes", "bonus": "none", "penalties": "none", "moon": "others", "moon-needs-bonus": "no", "sun": "no", "passing": "left right across hold", "leftover": "removed", "removed": "auto", "cards-each": "auto", "most-cards": "none", "revoke": "all-points"}');
INSERT INTO "games" VALUES(3,'spades','2026-12-25T17:31:20+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "500", "deals": "none", "floor": "none", "sides": "partners", "short": "loses-bid", "nil-tricks": "bags", "lead-spades": "once-broken", "revoke": "contract-fails"}');
INSERT INTO "games" VALUES(4,'euchre','2026-12-25T17:31:20+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "10", "deals": "none", "all-pass": "dealer-must", "revoke": "two-points"}');
INSERT INTO "games" VALUES(5,'pad','2026-12-25T17:31:20+00:00','["Ann", "Ben"]','{"wins": "highest", "target": "none", "rounds": "none", "count": "typed"}');
CREATE TABLE pictures (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           play INTEGER NOT NULL, jpeg BLOB NOT NULL, checksum INTEGER, PRIMARY KEY (game, play));
INSERT INTO "pictures" VALUES(1,2,X'70696374757265',3184185113);
CREATE TABLE seals (game INTEGER PRIMARY KEY, steps INTEGER NOT NULL, summary TEXT, checksum INTEGER,
           records INTEGER NOT NULL DEFAULT 0);
INSERT INTO "seals" VALUES(1,4,'[["Ann", "Benny", "Cat", "Dan"], {"Ann": 20, "Benny": 1, "Cat": 0, "Dan": 10}, [], true]',4022390076,2);
INSERT INTO "seals" VALUES(2,-1,NULL,1215708006,0);
INSERT INTO "seals" VALUES(3,1,'[["Ann", "Ben", "Cat", "Dan"], {"Ann": -70, "Ben": 63, "Cat": -70, "Dan": 63}, [], true]',3951565886,0);
INSERT INTO "seals" VALUES(4,1,'[["Ann", "Ben", "Cat", "Dan"], {"Ann": 4, "Ben": 0, "Cat": 4, "Dan": 0}, [], true]',1514089836,0);
INSERT INTO "seals" VALUES(5,3,'[["Ann", "Ben", "Eve"], {"Ann": 12, "Ben": -3, "Eve": 5}, ["Ann"], true]',2901466354,0);
CREATE TABLE steps (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           number INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
           PRIMARY KEY (game, number)) WITHOUT ROWID;
INSERT INTO "steps" VALUES(1,0,'{"step":"deal","events":[{"DealRecord":{"id":1}},{"Splice":{"deal":1,"plays":[{"card":"2C","player":"Dan","id":2,"source":"file"},{"card":"3C","id":3,"source":"file"},{"card":"4C","id":4,"source":"file"},{"card":"5C","id":5,"source":"file"},{"card":"5S","id":6,"source":"file"},{"card":"4S","id":7,"source":"file"},{"card":"10S","id":8,"source":"file"},{"card":"6S","id":9,"source":"file"},{"card":"QS","id":10,"source":"file"},{"card":"JC","id":11,"source":"file"},{"card":"2S","id":12,"source":"file"},{"card":"8S","id":13,"source":"file"},{"card":"KD","id":14,"source":"file"},{"card":"JD","id":15,"source":"file"},{"card":"8D","id":16,"source":"file"},{"card":"6H","id":17,"source":"file"},{"card":"6D","id":18,"source":"file"},{"card":"9D","id":19,"source":"file"},{"card":"2D","id":20,"source":"file"},{"card":"KS","id":21,"source":"file"},{"card":"3D","id":22,"source":"file"},{"card":"7D","id":23,"source":"file"},{"card":"9C","id":24,"source":"file"},{"card":"4D","id":25,"source":"file"},{"card":"3S","id":26,"source":"file"},{"card":"7S","id":27,"source":"file"},{"card":"9S","id":28,"source":"file"},{"card":"AH","id":29,"source":"file"},{"card":"8C","id":30,"source":"file"},{"card":"7C","id":31,"source":"file"},{"card":"QC","id":32,"source":"file"},{"card":"AC","id":33,"source":"file"},{"card":"AS","id":34,"source":"file"},{"card":"4H","id":35,"source":"file"},{"card":"7H","id":36,"source":"file"},{"card":"JS","id":37,"source":"file"},{"card":"KH","id":38,"source":"file"},{"card":"3H","id":39,"source":"file"},{"card":"9H","id":40,"source":"file"},{"card":"QH","id":41,"source":"file"},{"card":"6C","id":42,"source":"file"},{"card":"10C","id":43,"source":"file"},{"card":"KC","id":44,"source":"file"},{"card":"AD","id":45,"source":"file"},{"card":"QD","id":46,"source":"file"},{"card":"10D","id":47,"source":"file"},{"card":"8H","id":48,"source":"file"},{"card":"5D","id":49,"source":"file"},{"card":"2H","id":50,"source":"file"},{"card":"5H","id":51,"source":"file"},{"card":"JH","id":52,"source":"file"},{"card":"10H","id":53,"source":"file"}]}},{"Keep":{"deal":1,"points":[15,1,0,10]}}]}',1306569631);
INSERT INTO "steps" VALUES(1,1,'{"step":"renaming of Ben","events":[{"Renaming":{"id":54,"old":"Ben","new":"Benny"}}]}',3915625272);
INSERT INTO "steps" VALUES(1,2,'{"step":"penalty","events":[{"Adjustment":{"id":55,"points":[["Ann",5]],"remark":"talking"}}]}',3398150376);
INSERT INTO "steps" VALUES(1,3,'{"step":"remark","events":[{"Mark":{"deal":1,"marks":{"remark":"close"}}},{"Keep":{"deal":1,"points":[15,1,0,10]}}]}',1498032424);
INSERT INTO "steps" VALUES(3,0,'{"step":"deal","events":[{"DealRecord":{"id":1}},{"Mark":{"deal":1,"marks":{"bids":[["Ann",3]]}}},{"Mark":{"deal":1,"marks":{"bids":[["Ann",3],["Ben",3]]}}},{"Mark":{"deal":1,"marks":{"bids":[["Ann",3],["Ben",3],["Cat",4]]}}},{"Mark":{"deal":1,"marks":{"bids":[["Ann",3],["Ben",3],["Cat",4],["Dan",3]]}}},{"Mark":{"deal":1,"marks":{"bids":[["Ann",3],["Ben",3],["Cat",4],["Dan",3]],"taken":[2,5,2,4]}}},{"Keep":{"deal":1,"points":[-70,63,-70,63]}}]}',341416490);
INSERT INTO "steps" VALUES(4,0,'{"step":"deal","events":[{"DealRecord":{"id":1}},{"Mark":{"deal":1,"marks":{"turned":"9H"}}},{"Mark":{"deal":1,"marks":{"trump":"H","turned":"9H"}}},{"Mark":{"deal":1,"marks":{"trump":"H","turned":"9H","maker":"Ann","alone":true}}},{"Splice":{"deal":1,"plays":[{"card":"JH","player":"Ann","id":2,"source":"file"},{"card":"10H","id":3,"source":"file"},{"card":"QH","id":4,"source":"file"}]}},{"Mark":{"deal":1,"marks":{"claimed":true,"claimer":"Ann","trump":"H","turned":"9H","maker":"Ann","alone":true}}},{"Keep":{"deal":1,"points":[4,0,4,0]}}]}',3263775645);
INSERT INTO "steps" VALUES(5,0,'{"step":"round","events":[{"RoundRecord":{"id":1,"points":[["Ann",12],["Ben",-3]]}}]}',1696622821);
INSERT INTO "steps" VALUES(5,1,'{"step":"Eve''s joining","events":[{"Joining":{"id":2,"player":"Eve","total":5}}]}',2996831524);
INSERT INTO "steps" VALUES(5,2,'{"step":"end of game","events":[{"Ending":{"id":3}}]}',2306315184);
CREATE TABLE suspects (game INTEGER PRIMARY KEY);
CREATE TRIGGER edited AFTER UPDATE ON steps BEGIN INSERT OR IGNORE INTO suspects VALUES (old.game); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
