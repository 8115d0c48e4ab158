#include "core/config/ConnectionParser.h"

#include "core/deployment/profiles/ProfileDraft.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>

namespace lockscope::test {

class ConnectionParserTest : public QObject {
    Q_OBJECT

private slots:
    void parseRejectsTextThatWouldSelectWrongServer()
    {
        VERIFY_CONTAINS(parseEndpoints("kubectl exec cache-0 -- redis-cli -a pw").error().message, "another machine");
        VERIFY_CONTAINS(parseEndpoints("redis://cache.example.test?password=p@ssw0rd").error().message, "%40");
    }

    void pastedSettingsDoNotApplyToOtherServers()
    {
        ProfileDraft draft{.urls = "redis-cli -h a.example.test -a pw --tls --insecure"};
        QVERIFY(draft.importUrls());
        draft.urls = "rediss://b.example.test";
        const Endpoint otherEndpoint = draft.toProfile()->endpoints.first();
        QVERIFY(otherEndpoint.tls.shouldVerifyPeer);
        VERIFY_EMPTY(otherEndpoint.password);

        draft.urls = "redis-cli -h a.example.test --tls --insecure\nredis-cli -h b.example.test --tls --sni b";
        VERIFY_CONTAINS(draft.toProfile().error().message, "different TLS settings");
    }

    void parseReturnsExpectedUrls_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("urls");
        const QList<std::pair<QString, QString>> rows{
            {"localhost", "redis://localhost:6379"},
            {"\ufeff  REDIS://Cache.Example.Test:7000/2/ \r\n", "redis://cache.example.test:7000/2"},
            {"rediss://:pw@h", "rediss://default:pw@h:6379"},
            {"valkey://pw@h", "redis://default:pw@h:6379"},
            {"redis://u:a@b/c#d?e,f%zz%41@h/1", "redis://u:a%40b%2Fc%23d%3Fe%2Cf%25zzA@h:6379/1"},
            {"[::1]:7000", "redis://[::1]:7000"},
            {"unix:///run/a@b.sock?db=3", "unix:///run/a%40b.sock?db=3"},
            {"unix://u:p@/run/r.sock", "unix://u:p@/run/r.sock"},
            {"redis+sentinel://:p@a,b:1/main/2", "redis+sentinel://default:p@a:26379,b:1/main/2"},
            {"a:1,b:2, c:3", "redis://a:1 redis://b:2 redis://c:3"},
            {"redis://a,redis://b redis://c", "redis://a:6379 redis://b:6379 redis://c:6379"},
            {"# staging\r\n\r\nexport REDIS_URL=\"redis://a/1\"\r\n- 'redis://b' # two\r\n",
             "redis://a:6379/1 redis://b:6379"},
            {"url: redis://a?password=x", "redis://default:x@a:6379"},
            {"$ redis-cli -c -h h -p 7000 \\\r\n  --user u -a 'p $w\"' --tls -n 2 ping",
             "rediss://u:p%20%24w%22@h:7000/2"},
            {"REDISCLI_AUTH=a:b /usr/bin/valkey-cli -u redis://h:1", "redis://default:a%3Ab@h:1"},
            {"me@box:~$ redis-cli -h ::1", "redis://[::1]:6379"},
            {"redis-cli", "redis://127.0.0.1:6379"},
            {"redis://a;redis://b", "redis://a:6379 redis://b:6379"},
            {"redis://:p;q@a;rediss://:r@b/1; redis://c ; d:1;",
             "redis://default:p%3Bq@a:6379 rediss://default:r@b:6379/1 redis://c:6379 redis://d:1"},
            {"a:1;b:2", "redis://a:1 redis://b:2"},
            {"db:1 redis:2\nhost:3\nuser:pw@h\nredis",
             "redis://db:1 redis://redis:2 redis://host:3 redis://user:pw@h:6379 redis://redis:6379"},
            {"REDIS_URLS=\"redis://a\",\"redis://b\"", "redis://a:6379 redis://b:6379"},
            {"REDIS_ADDR=a:1\nBROKER=redis://b\nREDIS=c:3", "redis://a:1 redis://b:6379 redis://c:3"},
            {"host: h\nport: 6380\npassword: s3cret", "redis://default:s3cret@h:6380"},
            {"\ufeffPassword: 's3 #c'\r\nPORT : \"6380\"\r\n\r\nHost Name: h # main\r\n",
             "redis://default:s3%20%23c@h:6380"},
            {"host:h\nport:6380\npassword:p@ss\ndb:2", "redis://default:p%40ss@h:6380/2"},
            {"host h\nport 6380\nrequirepass s3cret", "redis://default:s3cret@h:6380"},
            {"host=h port=6380 password=s3cret", "redis://default:s3cret@h:6380"},
            {"{'host': \"h\", \"port\": 6380, \"password\": \"a\\\"b\"}", "redis://default:a%22b@h:6380"},
            {"spring.data.redis.host=h\nspring.data.redis.password=a #b\nspring.data.redis.ssl.enabled=true\n"
             "spring.data.redis.timeout=5s\nserver.port=8080",
             "rediss://default:a%20%23b@h:6379"},
            {"DB_HOST=pg\nDB_PASSWORD=other\nexport REDIS_HOST=::1\nREDIS_USERNAME=u\nREDIS_PASSWORD=\"s3cret\"\n"
             "PORT=3000\nDATABASE_URL=postgres://pg/app",
             "redis://u:s3cret@[::1]:6379"},
            {"spring:\n  datasource:\n    password: other\n  redis:\n    host: h\n    password:\n    database: 3",
             "redis://h:6379/3"},
            {"- host: a\n  password: x\n- host: b\n  port: 2", "redis://default:x@a:6379 redis://b:2"},
            {"h:6380\npassword: s3cret", "redis://default:s3cret@h:6380"},
            {"REDISCLI_AUTH=s3cret\nredis://h", "redis://default:s3cret@h:6379"},
            {"host: h\nsecret: s3cret", "redis://h:6379"},
            {"host: h\nkey: s3cret:1", "redis://h:6379"},
            {"host: h\npassword:\n  s3cret", "redis://default:s3cret@h:6379"},
            {"host: h\nsentinel.master: m", "redis+sentinel://h:26379/m"},
            {"nodes:\n  - a:1\n  - b:2", "redis://a:1 redis://b:2"},
        };
        for (const auto& [text, urls] : rows)
            QTest::newRow(qPrintable(text.simplified())) << text << urls;
    }

    void parseReturnsExpectedUrls()
    {
        QFETCH(QString, text);
        const auto endpoints = parseEndpoints(text);
        QVERIFY2(endpoints, endpoints ? "" : qPrintable(endpoints.error().message));
        QStringList urls;
        for (const Endpoint& endpoint : *endpoints)
            urls.append(endpoint.toUrlWithPassword());
        QTEST(urls.join(u' '), "urls");
    }

    void parseRejectsInvalidTextWithoutLeakingPassword_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QList<std::pair<QString, QString>> rows{
            {" \n", "Give a URL"},
            {"http://u:hunter2@h", "scheme \"http\""},
            {"redis://u:hunter2", "port"},
            {"redis://u:hunter2@", "host is missing"},
            {"redis://h:0", "port"},
            {"redis://h:65536", "port"},
            {"redis://h/hunter2", "database"},
            {"redis://h/-1", "database"},
            {"redis://h?hunter2", "After the ?"},
            {"redis://u:12 hunter2 x@h", "space"},
            {"redis://u:12 hunter2@h", "space"},
            {"secret: hunter2", "setting"},
            {"비밀번호: hunter2", "setting"},
            {"Access key: hunter2", "setting"},
            {"password: hunter2", "no Redis host"},
            {"host: h\npassword:\nhunter2", "Line 3: A value"},
            {"host: h\nsecret:\nhunter2:1", "Line 3: A value"},
            {"Host\nh\nPassword\nhunter2", "Line 4: A value"},
            {"h:1 password hunter2", "separate line"},
            {"h:1\nauth hunter2", "a setting and its value"},
            {"redis://h secret hunter2", "a setting and its value"},
            {"redis://:hunter2@h:1;:hunter2@h:2", "scheme"},
            {"host: h\nport: hunter2", "port"},
            {"host: h\nssl: hunter2", "true or false"},
            {"redis://:hunter2@a|redis://:x@b", "between URLs"},
            {"::1:6379", "brackets"},
            {"redis://a,b", "Sentinel"},
            {"redis+sentinel://a", "master's name"},
            {"secret=hunter2:1", "no Redis host"},
            {"unix://r.sock", "full path"},
            {"h:1\nredis-cli -a 'hunter2", "Line 2: A quote"},
            {"redis-cli -a $hunter2", "shell variable"},
            {"redis-cli -a", "-a needs a value"},
            {"redis-cli -ahunter2", "does not know"},
            {QString("h:1 ").repeated(101), "at most 100"},
            {QString(70'000, u'h'), "limit"},
        };
        for (const auto& [text, cause] : rows)
            QTest::newRow(qPrintable(text.left(40).simplified())) << text << cause;
    }

    void parseRejectsInvalidTextWithoutLeakingPassword()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const auto endpoints = parseEndpoints(text);
        QVERIFY(!endpoints);
        QVERIFY2(endpoints.error().message.contains(cause), qPrintable(endpoints.error().message));
        VERIFY_NOT_CONTAINS(endpoints.error().message, "hunter2");
    }

    void credentialsRoundTripThroughUrl()
    {
        QRandomGenerator random(1);
        const auto generateBytes = [&random] {
            QByteArray result(random.bounded(1, 12), 0);
            std::ranges::generate(result, [&random] { return char(random.bounded(256)); });
            return result;
        };
        for (int iteration = 0; iteration < 500; ++iteration) {
            const Endpoint endpoint{
                .host = "h", .user = generateBytes(), .password = generateBytes(), .database = iteration % 3};
            QVERIFY2(parseEndpoints(endpoint.toUrlWithPassword()).value() == QList{endpoint},
                     qPrintable(endpoint.toUrlWithPassword()));
        }
    }

    void sshHostValidationRejectsOptionsAndSeparators()
    {
        QVERIFY(checkSshHost(""));
        QVERIFY(checkSshHost("jump"));
        QVERIFY(checkSshHost("me@jump.example.test:2222"));
        QVERIFY(!checkSshHost("-oProxyCommand=x"));
        QVERIFY(!checkSshHost("a b"));
        QVERIFY(!checkSshHost("a;b"));
    }

    void draftHidesPasswordsAndKeepsThemPerServer()
    {
        ProfileDraft draft{.urls = "redis-cli -h a -a one --tls --sni name\nrediss://u:two@b"};
        QVERIFY(draft.importUrls());
        QCOMPARE(draft.urls, "rediss://a:6379\nrediss://u:@b:6379");

        ProfileDraft editedDraft = ProfileDraft::fromProfile(draft.toProfile().value());
        editedDraft.urls = "rediss://a:6379/4\nrediss://u:@b:6379\nrediss://c";
        const QList<Endpoint> endpoints = editedDraft.toProfile()->endpoints;
        QCOMPARE(endpoints.at(0).toUrlWithPassword(), "rediss://default:one@a:6379/4");
        QCOMPARE(endpoints.at(1).toUrlWithPassword(), "rediss://u:two@b:6379");
        QCOMPARE(endpoints.at(2).toUrlWithPassword(), "rediss://c:6379");
        QCOMPARE(endpoints.at(0).tls.serverName, "name");
    }
};

LOCKSCOPE_TEST(ConnectionParserTest)

} // namespace lockscope::test

#include "ConnectionParserTest.moc"
