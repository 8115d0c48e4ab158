#include "core/keys/Glob.h"

#include "core/keys/Serialised.h"
#include "core/locks/formats/PrintedNames.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QRandomGenerator>

namespace lockscope::test {

class GlobTest : public QObject {
    Q_OBJECT

private slots:
    void globMatchAgreesWithServerKeysCommand()
    {
        QRandomGenerator random(1);
        const auto generateText = [&](QByteArrayView alphabet, int maxLength) {
            QByteArray bytes;
            for (int remainingCount = random.bounded(1, maxLength + 1); remainingCount > 0; --remainingCount)
                bytes += alphabet[random.bounded(int(alphabet.size()))];
            return bytes;
        };
        QSet<QByteArray> keys;
        Command msetCommand{"MSET"};
        while (keys.size() < 120)
            msetCommand += {*keys.insert(generateText("abc]-^\\*", 4)), "1"};
        QList<Command> commands{msetCommand};
        while (commands.size() <= 3000)
            commands.append(Command{"KEYS", generateText("abc**?[[]]-^\\", 7)});

        TestServer server;
        const Replies replies = server.runPipeline(commands);
        for (qsizetype i = 1; i < commands.size(); ++i) {
            QSet<QByteArray> serverMatches;
            for (const Reply& key : replies[i].elements)
                serverMatches += key.bytes;
            for (const QByteArray& key : std::as_const(keys))
                QVERIFY2(matchesGlob(commands[i][1], key) == serverMatches.contains(key),
                         (commands[i][1] + " on " + key).constData());
        }
    }

    void widenedGlobMatchesEverySerialisedFormOnServer_data()
    {
        QTest::addColumn<QByteArray>("glob");
        QTest::addColumn<QByteArray>("key");
        QTest::newRow("prefix") << QByteArray("lock:*") << QByteArray("lock:1");
        QTest::newRow("one literal byte") << QByteArray("l*") << QByteArray("l");
        QTest::newRow("suffix") << QByteArray("*:guard") << QByteArray("order:guard");
        QTest::newRow("class") << QByteArray("[ab]:?") << QByteArray("b:1");
        QTest::newRow("class terminator") << QByteArray("]a*") << QByteArray("]ab");
        QTest::newRow("escaped star") << QByteArray("a?\\*") << QByteArray("ab*");
    }

    void widenedGlobMatchesEverySerialisedFormOnServer()
    {
        QFETCH(QByteArray, glob);
        QFETCH(QByteArray, key);
        TestServer server;
        server.runCommand({"MSET", key, "1", wrapJdkString(key), "1", '"' + key + '"', "1", "unrelated", "1"});
        QCOMPARE(server.runCommand({"KEYS", widenGlobForScan(glob)}).elements.size(), 3);
    }

    void globMatchAvoidsExponentialBacktracking()
    {
        QVERIFY(!matchesGlob(QByteArray("a*").repeated(100) + 'b', QByteArray(1000, 'a')));
    }

    void inferredPatternMatchesKeyFamily_data()
    {
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("pattern");
        const auto addRow = [](const char* key, const char* pattern) {
            QTest::newRow(key) << QByteArray(key) << QByteArray(pattern);
        };
        addRow("order:42", "order:*");
        addRow("order:42:guard", "order:*:guard");
        addRow("jobs:nightly", "jobs:*");
        addRow("v2_sync_17", "v2_sync_*");
        addRow("a[1]*", R"(a\[1\]\*)");
        addRow("주문:1042", "주문:*");
    }

    void inferredPatternMatchesKeyFamily()
    {
        QFETCH(QByteArray, key);
        QTEST(inferKeyGlob(key), "pattern");
        QVERIFY(matchesGlob(inferKeyGlob(key), key));
    }

    void patternForJdkSerializedKeyMatchesAnyLength()
    {
        const QByteArray header("\xac\xed\x00\x05t\x00", 6);
        QVERIFY(matchesGlob(inferKeyGlob(header + "\x07order:1"), header + "\x09order:123"));
    }
};

LOCKSCOPE_TEST(GlobTest)

} // namespace lockscope::test

#include "GlobTest.moc"
