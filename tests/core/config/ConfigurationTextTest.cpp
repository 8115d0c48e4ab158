#include "core/config/ConnectionParser.h"
#include "core/deployment/TargetOptions.h"
#include "core/deployment/profiles/ProfileDraft.h"
#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/Cli.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"
#include "tests/support/TestServer.h"

#include <QCommandLineParser>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace lockscope::test {

/// Tests parsing of the configuration files and connection strings of client libraries. In the inputs, `other` is
/// always the password of a service other than Redis.
class ConfigurationTextTest : public QObject {
    Q_OBJECT

    static QString formatUrls(const ParsedConnection& connection)
    {
        if (!connection.endpoints)
            return connection.endpoints.error().message;
        QStringList urls;
        for (const Endpoint& endpoint : *connection.endpoints) {
            urls += endpoint.toUrlWithPassword()
                    + (endpoint.sentinel.password.isEmpty() ? "" : "+" + endpoint.sentinel.password)
                    + (endpoint.isPasswordMissing ? "?" : "") + (endpoint.tls.shouldVerifyPeer ? "" : "!");
        }
        return urls.join(u' ');
    }

    static QString parseAndFormat(const QString& text, const PlaceholderValues& placeholderValues = {})
    {
        const auto parseResult = parseConnections(text, placeholderValues);
        if (!parseResult)
            return parseResult.error().message;
        if (parseResult->defaultIndex)
            return formatUrls(parseResult->connections.at(*parseResult->defaultIndex));
        QStringList choices;
        for (const ParsedConnection& connection : parseResult->connections.first(parseResult->connections.size() - 1))
            choices += connection.name + " = " + formatUrls(connection);
        return choices.join(" | ");
    }

    static QString formatParseSummary(const QString& text)
    {
        const ParsedConnection connection = parseConnections(text).value().connections.first();
        return (QStringList{connection.formatUsedSettings()} + connection.getNotices()).join(u' ').trimmed();
    }

    static inline const QString springProfilesYaml = R"(server:
  port: 8080
spring:
  profiles:
    active: @profile@
  datasource:
    url: jdbc:mysql://db:3306/app
    password: other
  data:
    redis:
      host: ${REDIS_HOST:localhost}
      password: base
      timeout: 2s
logging:
  level:
    org.springframework.data.redis: DEBUG
---
spring:
  config.activate.on-profile: test
  datasource.password: other
---
spring:
  config:
    activate:
      on-profile: prod
  data.redis:
    host: ${PROD_HOST}
    password: ${PROD_PASSWORD}
    ssl:
      enabled: true
)";

private slots:
    void parseReturnsExpectedUrls_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expectedOutput");
        const QList<std::pair<QString, QString>> rows{
            // StackExchange.Redis
            {"h:6380,password=a+b/c=,ssl=True,abortConnect=False", "rediss://default:a%2Bb%2Fc%3D@h:6380"},
            {"h, SSL=true, Password=p@w, defaultDatabase=2", "rediss://default:p%40w@h:6380/2"},
            {"a:1,b:2,user=u,password=p", "redis://u:p@a:1 redis://u:p@b:2"},
            {"a,b:2,serviceName=main", "redis+sentinel://a:26379,b:2/main"},
            {"Primary connection string: h:1,password=p,abortConnect=False", "redis://default:p@h:1"},
            {"ConnectionStrings__Redis=h:1,password=p,syncTimeout=5", "redis://default:p@h:1"},
            {"{\n\t// Local\n\t\"ConnectionStrings\": {\n\t\t\"Db\": \"Server=db;Password=other\",\n"
             "\t\t\"Cache\": \"h:1,password=p\"\n\t}\n},",
             "redis://default:p@h:1"},
            {"h:1,\npassword=p,\nssl=True", "rediss://default:p@h:1"},
            // URLs
            {"redis-sentinel://s:1/0#main", "redis+sentinel://s:1/main/0"},
            {"rediss-sentinel://p@s,t/2?timeout=5s#main", "rediss+sentinel://default:p@s:26379,t:26379/main/2"},
            {"redis-sentinel://s:1/3?sentinelMasterId=main", "redis+sentinel://s:1/main/3"},
            {"sentinel://s/main/1", "redis+sentinel://s:26379/main/1"},
            {"sentinel://:p@s:1/2;sentinel://:p@t:1/2#main", "redis+sentinel://default:p@s:1,t:1/main/2"},
            {"redis://s:1?redis_sentinel=main&dbindex=4", "redis+sentinel://s:1/main/4"},
            {"redis+sentinel://s/main?sentinel_password=a#b", "redis+sentinel://s:26379/main+a#b"},
            {"rediss://h?ssl_cert_reqs=none", "rediss://h:6379"},
            {"redis://h/1?timeout=5s&ssl=true&db=2", "rediss://h:6379/2"},
            {"tcp://h:1?auth=p&database=2", "redis://default:p@h:1/2"},
            {"tls://h:1?auth[]=u&auth[]=p", "rediss://u:p@h:1"},
            {"redis-socket:///run/r.sock?database=1", "unix:///run/r.sock?db=1"},
            {"redis://${HOST:h}:${PORT:1}", "redis://h:1"},
            // Spring
            {springProfilesYaml,
             "default = redis://default:base@localhost:6379 | prod = The text has no value for PROD_HOST."},
            {"spring:\n  profiles: a\n  redis:\n    host: a\n---\nspring:\n  profiles: b\n  redis:\n    host: b",
             "a = redis://a:6379 | b = redis://b:6379"},
            {"spring.redis.host=a\nspring.redis.port=1\n#---\nspring.config.activate.on-profile=x\nspring.redis.host=b",
             "default = redis://a:1 | x = redis://b:1"},
            {"spring:\n  redis:\n    host: unused\n    password: 007\n    database: 2\n    sentinel:\n      master: m\n"
             "      password: q\n      nodes:\n        - s:1\n        - t",
             "redis+sentinel://default:007@s:1,t:26379/m/2+q"},
            {"spring.redis.password=p\nspring.redis.database=1\nspring.redis.cluster.nodes=a:1,\\\n  b:2",
             "redis://default:p@a:1 redis://default:p@b:2"},
            {"spring.redis.cluster.nodes[0]=a:1\nspring.redis.cluster.nodes[1]=b:2", "redis://a:1 redis://b:2"},
            {"spring.redis.url=redis\\://h\\:1\nspring.redis.host=unused\nspring.redis.port=2", "redis://h:1"},
            {"spring.redis.host=h\nspring.redis.password=a\\\\b\\u0041 user=c",
             "redis://default:a%5CbA%20user%3Dc@h:6379"},
            {"spring.data.redis.port=1\nspring.datasource.password=other", "redis://localhost:1"},
            {"spring:\n  data.redis: {host: h, ssl: {bundle: b}}", "rediss://h:6379"},
            {"at: h\nspring:\n  redis:\n    host: ${A:${at}}\n    password: ${P:}", "redis://h:6379"},
            {"spring.redis.host=h\nspring.redis.password=ENC(abc)", "redis://h:6379?"},
            {"spring.redis.host: h\nspring.kafka.bootstrap-servers: k:9092\nserver.address: 0.0.0.0", "redis://h:6379"},
            {"spring:\n  redis:\n    redisson:\n      config: |\n        singleServerConfig:\n"
             "          address: redis://h:1\n          password: p\n",
             "redis://default:p@h:1"},
            {"spring.redis.host=h\n#---\nspring.config.activate.on-profile=prod,staging\nspring.redis.database=3\n"
             "#---\nspring.config.activate.on-profile=prod\nspring.redis.port=1",
             "default = redis://h:6379 | prod = redis://h:1/3 | staging = redis://h:6379/3"},
            {"spring:\n  redis.host: h\n---\nspring:\n  config.activate.on-profile: [a, b]\n  redis.host: x",
             "default = redis://h:6379 | a = redis://x:6379 | b = redis://x:6379"},
            {"spring:\n  config.activate.on-profile: a | b\n  redis.host: x", "redis://x:6379"},
            {"spring:\n  redis.host: h\n---\nspring:\n  config.activate.on-profile: '!prod'\n  redis.port: 1",
             "default = redis://h:1 | prod = redis://h:6379"},
            {"spring:\n  redis.host: h\n---\nspring:\n  config.activate.on-profile: a & (b | c)\n  redis.port: 1",
             "default = redis://h:6379 | a,b,c = redis://h:1"},
            {"spring:\n  redis.host: h\n  profiles.group.prod: [db, mq]\n---\nspring:\n  config.activate.on-profile: "
             "db\n  redis.port: 1",
             "default = redis://h:6379 | db = redis://h:1 | prod = redis://h:1"},
            {"spring:\n  config.activate.on-profile: a & b | c\n  redis.host: x",
             "The profile expression \"a & b | c\" is malformed."},
            {"spring.data.redis.url=redis://h\nspring.data.redis.database=3\nspring.data.redis.password=p",
             "redis://h:6379"},
            {"spring.data.redis.url=redis://:p@h/2\nspring.data.redis.database=3\nspring.data.redis.username=u",
             "redis://default:p@h:6379/2"},
            {"spring.data.redis:\n  url: rediss://u:p@h/2\n  password: other\n  database: 3\n"
             "  sentinel: {master: m, nodes: 's:1', password: q}",
             "rediss+sentinel://u:p@s:1/m/2+q"},
            {"spring.data.redis:\n  url: redis://h\n  password: other\n  sentinel: {master: m, nodes: 's:1'}",
             "redis+sentinel://s:1/m"},
            {"spring.data.redis:\n  url: redis://:p@h/2\n  password: other\n  cluster.nodes: a:1",
             "redis://default:p@a:1"},
            {"spring.redis:\n  url: redis://:other@h/2\n  password: p\n  database: 3\n"
             "  sentinel: {master: m, nodes: 's:1'}",
             "redis+sentinel://default:p@s:1/m/3"},
            {"spring.redis.url=redis://h/2\nspring.redis.database=3", "redis://h:6379/3"},
            {"spring.data.redis.host=h\nspring.data.redis.password=ab\\\n    cd", "redis://default:abcd@h:6379"},
            {"spring.data.redis.password=a\\\\\\\n  #b\\ \nspring.data.redis.host=h",
             "redis://default:a%5C%23b%20@h:6379"},
            {"spring.data.redis.host=h\nspring.data.redis.password=\"p\"", "redis://default:%22p%22@h:6379"},
            {"spring.data.redis.host=h\nspring.data.redis.password: 'p' #\\q\\t",
             "redis://default:%27p%27%20%23q%09@h:6379"},
            {"spring.data.redis.host: h\nspring.data.redis.password: 'p'", "redis://default:p@h:6379"},
            {"redis.host = \"h\"\nredis.password = \"p\"", "redis://default:p@h:6379"},
            // Redisson
            {"---\nsingleServerConfig:\n  password: null\n  address: \"redis://h:1\"\n  database: 3\n"
             "  sslKeystorePassword: other\n  sslEnableEndpointIdentification: true\n"
             "codec: !<org.redisson.codec.Kryo5Codec> {}",
             "redis://h:1/3"},
            {"password: p\nsingleServerConfig:\n  address: rediss://h:${PORT:-1}", "rediss://default:p@h:1"},
            {"clusterServersConfig:\n  password: p\n  nodeAddresses:\n  - redis://a:1\n  - redis://b:2",
             "redis://default:p@a:1 redis://default:p@b:2"},
            {"replicatedServersConfig:\n  nodeAddresses: [\"redis://a:1\", \"redis://b:2\"]\n  database: 1",
             "redis://a:1/1 redis://b:2/1"},
            {"sentinelServersConfig:\n  password: p\n  sentinelPassword: q\n  sentinelAddresses:\n  - rediss://s:1\n"
             "  - rediss://t:2\n  masterName: m\n  checkSentinelsList: true",
             "rediss+sentinel://default:p@s:1,t:2/m+q"},
            {"masterSlaveServersConfig:\n  slaveAddresses:\n  - redis://b:2\n  masterAddress: redis://a:1\n  password: "
             "p",
             "redis://default:p@a:1"},
            // .env
            {"APP_URL=http://app\nDB_PASSWORD=other\nMEMCACHED_HOST=m\nCACHE_DRIVER=redis\nREDIS_HOST=h\n"
             "REDIS_PASSWORD=null\nUSE_REDIS=true\nKEY=\"-----BEGIN\nabc\n-----END\"\nMAIL_HOST=${MAIL}",
             "redis://h:6379"},
            {"PASSWORD=other\nPORT=3000\nBROKER_URL=redis://h", "redis://h:6379"},
            {"DSN=host=db user=u password=other\nURL=redis://h", "redis://h:6379"},
            {"H=h\nREDIS_PASSWORD='a${b}'\nREDIS_URL=redis://$H:${P-1}", "redis://default:a%24%7Bb%7D@h:1"},
            {"REDIS_HOST=h\nREDIS_PASSWORD=pa$SWORD # main", "redis://default:pa%24SWORD@h:6379"},
            {"REDIS_URL=redis://:${SECRET}@h", "redis://h:6379?"},
            {"REDIS_URL=$WHERE", "The text has no value for WHERE."},
            {"REDIS_HOST=h\nREDIS_PASSWORD=old\nREDIS_PASSWORD=new", "redis://default:new@h:6379"},
            {"REDIS_CACHE_HOST=a\nREDIS_LOCK_HOST=b\nREDIS_LOCK_PASSWORD=p",
             "REDIS_CACHE_HOST = redis://a:6379 | REDIS_LOCK_HOST = redis://default:p@b:6379"},
            {"REDIS_HOST=h\nREDIS_CACHE_DB=1", "REDIS_HOST = redis://h:6379 | REDIS_CACHE_DB = redis://h:6379/1"},
            {"DEBUG=1\nREDIS_URL=redis://h\nBROKER=redis://h", "redis://h:6379"},
            {"REDIS_SENTINEL_HOST=s\nREDIS_SENTINEL_PORT=1\nREDIS_SENTINEL_SERVICE=m", "redis+sentinel://s:1/m"},
            {"REDIS_HOST=h\nREDIS_SENTINELS=\nREDIS_SENTINEL_MASTER=m", "redis://h:6379"},
            {"PASSWORD=other\nBROKER=redis://h", "redis://h:6379"},
            {"QUEUE=a:1\nLOCKS=b:2", "redis://a:1 redis://b:2"},
            {"REDIS_URL=redis://h\nPASSED_ON\nDEBUG=1", "redis://h:6379"},
            // Other formats
            {"redis:\n\u00a0\u00a0host:\u00a0h\n \u00a0port: 1", "redis://h:1"},
            {"redis.host=h\napp.name=a\napp.flag", "redis://h:6379"},
            {"redis:\n  host: h\n  password: \"a: @b@ c\"", "redis://default:a%3A%20%40b%40%20c@h:6379"},
            {"redis:\n  host: h\n  password: !secret name", "redis://h:6379?"},
            {"redis:\n  host: h\n  password: !name", "redis://h:6379?"},
            {"redis:\n  host: h\n  password: ${sm://a/b}", "redis://h:6379?"},
            {"redis:\n  host: h\n  password: ${vault.a/b}", "redis://h:6379?"},
            {"redis:\n  host: h\n  password: \"{{ name }}\"", "redis://h:6379?"},
            {"redis:\n  host: {{ .Values.host | quote }}", "The text has no value for Values.host."},
            {"redis:\n  host: ${env:WHERE}\n  port: ${env:PORT:-1}", "The text has no value for WHERE."},
            {"redis:\n  dsn: '%env(resolve:A)%'\n  db: %env(B)%", "The text has no value for A, B."},
            {"[database]\nhost = db\npassword = other\n[redis]\nhost = \"h\"", "redis://h:6379"},
            {"base: &base\n  host: a\n  port: 1\nredis:\n  <<: *base\n  host: h", "redis://h:1"},
            {"production:\n  url: <%= ENV.fetch(\"REDIS_URL\") { \"redis://h/1\" } %>", "redis://h:6379/1"},
            {"{sentinels: [{host: 's', port: 1}], name: 'm'}", "redis+sentinel://s:1/m"},
            {"services:\n  app:\n    environment:\n      - REDIS_HOST=h\n      - DB_PASSWORD=other\n  redis:\n"
             "    image: redis:7\n    ports:\n      - 6379:6379",
             "redis://h:6379"},
            {"env:\n- name: REDIS_HOST\n  value: h\n- name: REDIS_PASSWORD\n  valueFrom: {secretKeyRef: {key: k}}",
             "redis://h:6379?"},
        };
        for (qsizetype i = 0; i < rows.size(); ++i)
            QTest::addRow("%d %s", int(i), qPrintable(rows.at(i).first.simplified().left(50)))
                << rows.at(i).first << rows.at(i).second;
    }

    void parseReturnsExpectedUrls()
    {
        QFETCH(QString, text);
        QFETCH(QString, expectedOutput);
        QCOMPARE(parseAndFormat(text), expectedOutput);
        const bool hasLineContinuation = text.contains("\\\n");
        const QString paddedText =
            "\ufeff\r\n" + QString(text).replace("\n", hasLineContinuation ? "\r\n" : " \r\n\r\n") + " \r\n";
        QCOMPARE(parseAndFormat(paddedText), expectedOutput);
    }

    void parseIgnoresByteOrderMarkOfConcatenatedFile()
    {
        QCOMPARE(parseAndFormat("REDIS_HOST=cache\n\ufeffREDIS_PORT=6390\n"),
                 parseAndFormat("REDIS_HOST=cache\nREDIS_PORT=6390\n"));
    }

    void parseRejectsInvalidTextWithoutLeakingPassword_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QString aliases = "a0: &a0 [x, x, x, x]\n";
        QString variables = "REDIS_HOST=${A0}\n";
        for (int i = 0; i < 15; ++i) {
            aliases += QString("a%2: &a%2 [*a%1, *a%1, *a%1, *a%1]\n").arg(i).arg(i + 1);
            variables += QString("A%1=${A%2}${A%2}${A%2}${A%2}\n").arg(i).arg(i + 1);
        }
        const QList<std::pair<QString, QString>> rows{
            {"h:1,password=a,hunter2", "comma"},
            {"tcp://h?auth=a@hunter2", "%40"},
            {"sentinel://:hunter2@s/0", "master's name"},
            {"DB_HOST=db\nDB_PASSWORD=hunter2", "no Redis host"},
            {"spring:\n  datasource:\n    host: db\n    password: hunter2", "no Redis host"},
            {"HOST=app\nPASSWORD=hunter2\nDB_HOST=db", "no Redis host"},
            {"spring.redis.sentinel.nodes=s:1", "master's name"},
            {"redis:\n  host: h\n  password: *hunter2", "Line 3: This is not valid YAML"},
            {"redis:\n  host: h\n  password:hunter2", "Line 3: YAML needs a space"},
            {"redis:\n\tpassword: hunter2", "Line 2: YAML is indented with spaces"},
            {"redis:\n  host: h\n  port: hunter2", "Line 3: The port"},
            {"{\"a\": 1}, {\"b\": 2}", "stray comma"},
            {aliases, "exceeds a limit"},
            {"a: &a\n  b: *a", "exceeds a limit"},
            {"a: &a\n  <<: *a", "exceeds a limit"},
            {"{a: " + QString(60'000, u'['), "not valid"},
            {variables, "exceeds the limit"},
            {"A=" + QString("${a:").repeated(16'000), "no Redis host"},
        };
        for (const auto& [text, cause] : rows)
            QTest::newRow(qPrintable(text.left(40).simplified())) << text << cause;
    }

    void parseRejectsInvalidTextWithoutLeakingPassword()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QString errorMessage = parseAndFormat(text);
        VERIFY_CONTAINS(errorMessage, cause);
        VERIFY_NOT_CONTAINS(errorMessage, "hunter2");
    }

    void summaryListsUsedAndIgnoredSettings()
    {
        QCOMPARE(formatParseSummary(springProfilesYaml),
                 "Read: host, password. Used the default of: REDIS_HOST. Ignored: timeout. "
                 "Skipped 5 unrelated settings.");
        QCOMPARE(formatParseSummary("h:1,password=hunter2,abortConnect=False"), "Ignored: abortConnect.");
        QCOMPARE(formatParseSummary("redis://:hunter2@h"), "");
        VERIFY_CONTAINS(formatParseSummary("rediss://h?ssl_cert_reqs=none"),
                        QRegularExpression("Ignored: ssl_cert_reqs.*still verifies.*--insecure"));
        const TlsOptions tls = parseEndpoints("rediss://h?ssl_ca_certs=/ca.pem")->first().tls;
        QCOMPARE(tls.caFile, "/ca.pem");
    }

    void draftPromptsForValuesAndKeepsPasswordPerConnection()
    {
        ProfileDraft draft;
        QVERIFY(draft.importText(springProfilesYaml));
        QCOMPARE(draft.urls, "redis://localhost:6379");
        QCOMPARE(draft.toProfile()->endpoints.first().password, "base");

        QVERIFY(draft.selectConnection(1));
        VERIFY_CONTAINS(draft.toProfile().error().message, "PROD_HOST");
        QVERIFY(draft.setPlaceholderValue("PROD_HOST", "localhost"));
        const Endpoint endpoint = draft.toProfile()->endpoints.first();
        QVERIFY(endpoint.tls.isEnabled);
        VERIFY_EMPTY(endpoint.password);
        QVERIFY(endpoint.isPasswordMissing);
        draft.sharedSettings.password = "typed";
        QVERIFY(draft.setPlaceholderValue("PROD_HOST", "h"));
        QCOMPARE(draft.toProfile()->endpoints.first().toUrlWithPassword(), "rediss://default:typed@h:6379");
    }

    void yamlDocumentMarkerIsNotParsedAsOption()
    {
        QCommandLineParser parser;
        addTargetOptions(parser);
        QVERIFY(parseWithTarget(parser, {"lockscope", "---\nredis:\n  host: h", "--redlock"}));
        QCOMPARE(parseAndFormat(parser.positionalArguments().value(0)), "redis://h:6379");
        QVERIFY(parser.isSet("redlock"));
    }

    void parseWithTargetKeepsArgumentsAndHidesYamlFromErrors()
    {
        const QString yaml = "---\npassword: hunter2";
        QCommandLineParser parser;
        addTargetOptions(parser);
        QVERIFY(parseWithTarget(parser, {"lockscope", yaml, "--pattern", "- a", "h:1", "--", "--redlock"}));
        QCOMPARE(parser.positionalArguments(), (QStringList{yaml, "h:1", "--redlock"}));
        QCOMPARE(parser.value("pattern"), "- a");

        QVERIFY(!parseWithTarget(parser, {"lockscope", "--typo", yaml}));
        QCOMPARE(parser.errorText(), "Unknown option 'typo'.");
        QVERIFY(!parseWithTarget(parser, {"lockscope", yaml, "--timeout"}));
        QCOMPARE(parser.errorText(), "Missing value after '--timeout'.");
    }

    void missingFileIsNotParsedAsHost()
    {
        VERIFY_CONTAINS(QString(runCli({"test", "missing/application.yml"}).stderrData), "Could not read");
        for (const char* path : {"missing.yml", ".env.missing", "missing/prod.env"})
            QVERIFY2(isConnectionFile(path), path);
        for (const char* text : {"redis.prod.env", "redis://h?ssl_ca_certs=/a.ini", "FILE=a.yml"})
            QVERIFY2(!isConnectionFile(text), text);
    }

    void releaseTreatsNodeListAsOneTarget()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        const QString text =
            QString("replicatedServersConfig:\n  password: '%1'\n  nodeAddresses:\n"
                    "  - redis://127.0.0.1:%2\n  - redis://%3")
                .arg(server.endpoint().password, QString::number(findUnusedPort()), server.getAddress());
        const CliResult run =
            runCli({"release", text, "--key", "lock:a", "--owner", "worker-1", "--yes", "--verify", "0"});
        QVERIFY2(run.exitCode == 0, run.stderrData);
        QCOMPARE(server.runCommand({"EXISTS", "lock:a"}).integer, 0);
    }

    void cliErrorsNameOptionThatResolvesThem()
    {
        const TestServer server;
        const QTemporaryDir directory;
        QFile file(directory.filePath(".env"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("REDIS_HOST=127.0.0.1\nREDIS_PORT=${PORT}\nREDIS_TIMEOUT=5\nREDIS_PASSWORD="
                   + server.endpoint().password + "\nQUEUE_URL=redis://:${SECRET}@127.0.0.1:${PORT}\n");
        file.close();
        const auto runTestCommand = [&](const QStringList& options, int expectedExitCode) {
            const CliResult result = runCli(QStringList{"test", file.fileName()} + options);
            const bool isPasswordHidden = !(result.stdoutData + result.stderrData).contains(server.endpoint().password);
            return result.exitCode == expectedExitCode && isPasswordHidden ? QString(result.stderrData)
                                                                           : QString("wrong");
        };
        const QString portAssignment = "PORT=" + QString::number(server.endpoint().port);
        VERIFY_CONTAINS(runTestCommand({}, 2), QRegularExpression("1  REDIS_HOST\n  2  QUEUE_URL\n.*--connection"));
        VERIFY_CONTAINS(runTestCommand({"--connection", "1"}, 2), "--set PORT=");
        VERIFY_CONTAINS(runTestCommand({"--connection", "2", "--set", portAssignment}, 2), "REDISCLI_AUTH");
        VERIFY_CONTAINS(runTestCommand({"--connection", "redis_host", "--set", portAssignment}, 0),
                        "Ignored: REDIS_TIMEOUT.");
    }

    void defaultThatConflictsWithEnvironmentIsAmbiguous()
    {
        const auto restoreEnvironment = qScopeGuard([] {
            qunsetenv("CACHE_PORT");
            qunsetenv("SPRING_DATA_REDIS_PORT");
        });
        const QString text = "spring.data.redis.host=h\nspring.data.redis.port=${CACHE_PORT:6390}";
        qputenv("CACHE_PORT", "6390");
        QCOMPARE(parseAndFormat(text), "redis://h:6390");
        qputenv("CACHE_PORT", "6391");
        const QString ambiguityMessage =
            " is ambiguous: the text gives one value, and the environment variable has another.";
        QCOMPARE(parseAndFormat(text), "CACHE_PORT" + ambiguityMessage);
        QCOMPARE(parseAndFormat("DEBUG=1\nBROKER=${CACHE_PORT:-redis://h}"), "CACHE_PORT" + ambiguityMessage);
        QCOMPARE(parseAndFormat("redis.host=h\nredis.port=${cache.port:1}"), "cache.port" + ambiguityMessage);
        QCOMPARE(parseAndFormat("redis.host=h\nredis.password=${CACHE_PORT:p}"), "redis://h:6379?");
        QCOMPARE(parseAndFormat(text, {{"CACHE_PORT", "7"}}), "redis://h:7");
        QCOMPARE(parseConnections(text)->connections.first().getPromptPlaceholders().value(0).name, "CACHE_PORT");

        const TestServer server;
        const CliResult run =
            runCli({"locks", QString("redis://127.0.0.1:${CACHE_PORT:%1}").arg(server.endpoint().port)});
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.stderrData, "--set CACHE_PORT=");

        qputenv("SPRING_DATA_REDIS_PORT", "6392");
        const QString literalText = "spring.data.redis.host=h\nspring.data.redis.port=1";
        QCOMPARE(parseAndFormat(literalText), "SPRING_DATA_REDIS_PORT" + ambiguityMessage);
        QCOMPARE(parseAndFormat(literalText, {{"SPRING_DATA_REDIS_PORT", "7"}}), "redis://h:7");
    }

    void springUrlGivesLoginAndDatabaseOfSentinelGroup()
    {
        TestSentinel group;
        group.master.runCommand({"SELECT", "2"});
        group.master.runCommand({"SET", "lock:report", "worker-1", "EX", "600"});
        const CliResult run =
            runCli({"locks", QString("spring.data.redis:\n  url: redis://:%1@%2/2\n  password: other\n"
                                     "  database: 3\n  sentinel: {master: mymaster, nodes: '%3'}")
                                 .arg(TestNode::password, group.master.getAddress(), group.sentinel.getAddress())});
        VERIFY_CONTAINS(run.stdoutData, "lock:report");
        QCOMPARE(run.exitCode, 0);
    }

    void unusedSetOptionIsRefused()
    {
        const TestServer server;
        const QString text = "REDIS_URL=" + server.getUrl() + "\nREDIS_USERNAME=${LOGIN}\nMAIL_HOST=${SMTP:-m}";
        QCOMPARE(runCli({"test", text, "--set", "LOGIN="}).exitCode, 0);
        QCOMPARE(runCli({"test", text, server.getUrl(), "--set", "LOGIN=default"}).exitCode, 0);
        for (const QString name : {"LOGN", "SMTP"}) {
            const CliResult run = runCli({"test", text, "--set", "LOGIN=", "--set", name + "=hunter2"});
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.stderrData, QString("--set " + name + " has no effect"));
            QCOMPARE(run.stderrData.count("hunter2"), 0);
        }
    }
};

LOCKSCOPE_TEST(ConfigurationTextTest)

} // namespace lockscope::test

#include "ConfigurationTextTest.moc"
