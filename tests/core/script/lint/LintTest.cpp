#include "core/script/lint/Lint.h"

#include "core/redis/Slot.h"
#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/dryrun/ScriptTracer.h"
#include "core/script/semantic/CommandTable.h"
#include "core/script/semantic/Completion.h"
#include "tests/support/Assertions.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QDirIterator>
#include <QRandomGenerator>

namespace lockscope::test {

class LintTest : public QObject {
    Q_OBJECT

    static QString collectFindingIds(const ScriptCall& call)
    {
        QStringList findingIds;
        for (const ScriptFinding& finding : analyseScript(call).findings)
            findingIds.append(finding.id);
        findingIds.sort();
        findingIds.removeDuplicates();
        return findingIds.join(u' ');
    }

    static QByteArrayList readBundledScripts()
    {
        QByteArrayList scripts;
        for (QDirIterator files(":/lua", QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
                scripts.append(file.readAll());
        }
        return scripts;
    }

private slots:
    void reportsExpectedFindingsAndFixes_data()
    {
        QTest::addColumn<QString>("findingIds");
        QTest::addColumn<bool>("isFixable");
        QFile file(getSourcePath("tests/data/lint-cases.tsv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const QByteArray& row : file.readAll().trimmed().split('\n')) {
            const QByteArrayList cells = row.split('\t');
            QTest::newRow(cells[0].constData()) << QString(cells[1]) << (cells[2] == "fixable");
        }
    }

    void reportsExpectedFindingsAndFixes()
    {
        QFETCH(QString, findingIds);
        QFETCH(bool, isFixable);
        const ScriptCall call = parseEvalCommand(QByteArray("EVAL ") + QTest::currentDataTag()).call;
        QCOMPARE(collectFindingIds(call), findingIds);
        int fixCount = 0;
        for (const ScriptFinding& finding : analyseScript(call).findings) {
            if (finding.fix && ++fixCount)
                QCOMPARE(collectFindingIds(finding.fix->applyTo(call)), "");
        }
        QCOMPARE(fixCount > 0, isFixable);
    }

    void bundledScriptsHaveNoFindings()
    {
        QCOMPARE_GT(readBundledScripts().size(), 10);
        for (const QByteArray& script : readBundledScripts()) {
            const SemanticModel model(script);
            ScriptCall call{script, {}, QByteArrayList(model.getMaxIndex(ArgumentTable::Argv), "1")};
            while (call.keys.size() < model.getMaxIndex(ArgumentTable::Keys))
                call.keys.append("{lock}:" + QByteArray::number(call.keys.size()));
            // Some files are fragments of one script and do not use the arguments of the other fragment.
            for (const ScriptFinding& finding : analyseScript(call).findings)
                QVERIFY2(finding.id.startsWith("unused"), qPrintable(finding.message + u'\n' + script));
        }
    }

    void syntaxErrorsAndCommandSpecsMatchServer()
    {
        TestServer server;
        const ScriptCall invalidCall{"local a = 1\nreturn a +* 2"};
        QCOMPARE(analyseScript(invalidCall).findings.first().message,
                 server.runCommand(invalidCall.buildCommand()).bytes.trimmed());
        for (const QByteArray& name : getScriptCommandNames()) {
            const Reply info = server.runCommand({"COMMAND", "INFO", name})[0];
            const CommandSpec* spec = findCommandSpec(name);
            const bool isUndeclared = info.isNil() || info[1].integer == -1; // A module may declare an arity of -1.
            QVERIFY2(isUndeclared
                         || (spec->acceptsArgumentCount(std::abs(info[1].integer))
                             && (spec->firstKeyIndex == 0 || spec->firstKeyIndex == info[3].integer)),
                     name);
        }
    }

    void acceptsAllServerLibraryMembers()
    {
        TestServer server;
        const Reply members =
            server.runCommand({"EVAL",
                               "local all = {} for name, library in pairs(_G) do "
                               "if type(library) == 'table' and name ~= '_G' then "
                               "for member in pairs(library) do all[#all + 1] = name .. '.' .. member "
                               "end end end return all",
                               "0"});
        QCOMPARE_GT(members.elements.size(), 100);
        for (const Reply& member : members.elements)
            QVERIFY2(collectFindingIds({"local x = " + member.bytes}).isEmpty(), member.bytes);
    }

    void findingMessageContainsHint_data()
    {
        QTest::addColumn<QString>("expectedHint");
        QTest::newRow("EVAL \"return redis.call('get', ARGV[1]..':'..ARGV[2])\" 0 a b") << "from ARGV[1], ARGV[2].";
        QTest::newRow("EVAL \"return f(1，2)\" 0") << "， (U+FF0C), which only looks like ,";
        QTest::newRow("EVAL \"return\\xc2\\xa01\" 0") << "invisible character U+00A0";
        QTest::newRow("EVAL_RO \"return redis.call('del', KEYS[1])\" 1 k") << "EVAL_RO forbids";
        QTest::newRow("redis-cli --eval s.lua k v") << "--eval FILE k , v";
    }

    void findingMessageContainsHint()
    {
        QFETCH(QString, expectedHint);
        ParsedEvalCommand parsed = parseEvalCommand(QTest::currentDataTag());
        if (!parsed.hasScript())
            parsed.call.script = "return KEYS[1] .. ARGV[1]";
        QString messages;
        for (const ScriptFinding& finding : analyseScript(parsed.call, LintOptions::fromParsedCommand(parsed)).findings)
            messages += finding.message;
        QVERIFY2(messages.contains(expectedHint), qPrintable(messages));
    }

    void suggestedKeysShareSlot()
    {
        for (const QByteArray& firstKey :
             QByteArrayList{"a", "{u}a", "a}b", "{}a", "a{b", "", "a}{b}", QByteArray(50, 'x')}) {
            const ScriptCall call{"return KEYS", {firstKey, "{other}b"}};
            const QString message = analyseScript(call).findings.first().message;
            const QStringList suggestedKeys = message.section("as in ", 1).section(". On", 0, 0).split(", ");
            QVERIFY2(computeKeySlot(suggestedKeys[0].toUtf8()) == computeKeySlot(suggestedKeys[1].toUtf8()),
                     qPrintable(message));
            VERIFY_EMPTY(analyseScript(call, {.mayBeOnCluster = false}).findings);
        }
    }

    void longOperatorChainSkipsSyntaxCheck()
    {
        const ScriptCall call{"if " + QByteArray("ARGV[1] and ").repeated(20'000) + "1 then return 1 end", {}, {"a"}};
        const QList<ScriptFinding> findings = analyseScript(call).findings;
        QCOMPARE(findings.size(), 1);
        VERIFY_STARTS_WITH(findings.first().message, "The syntax was not checked");
    }

    void headerCommentsNameArguments()
    {
        const ScriptDirectives directives(
            "#!lua\n--[[\r\n  KEYS[1] 'lock key'\r\n  keys[ 2 ] - queue: who waits\r\n]]\n"
            "-- ARGV: token, ttl (ms, from now), 소유자\nreturn 1 -- KEYS[3]: late");
        QCOMPARE(directives.getArgumentName(ArgumentTable::Keys, 1), "lock key");
        QCOMPARE(directives.getArgumentName(ArgumentTable::Keys, 2), "queue");
        QCOMPARE(directives.getArgumentName(ArgumentTable::Keys, 3), "");
        QCOMPARE(directives.getArgumentName(ArgumentTable::Argv, 2), "ttl");
        QCOMPARE(directives.getArgumentName(ArgumentTable::Argv, 3), "소유자");
    }

    void parserAcceptsAllCompilableScripts()
    {
        const QByteArrayList seedScripts = readBundledScripts();
        const QByteArrayList fragments = QByteArray("( ) [[ ]] [=[ -- ' \" \\ . .. ... : , ; { } = end do if function "
                                                    "local return 1e 0x redis.call KEYS[1] \n \r \xff")
                                             .split(' ');
        QRandomGenerator random(5);
        int compiledCount = 0;
        for (int i = 0; i < 1500; ++i) {
            QByteArray script = seedScripts[random.bounded(seedScripts.size())].left(2500);
            for (int remainingEdits = random.bounded(1, 4); remainingEdits > 0; --remainingEdits)
                script.replace(random.bounded(script.size()), random.bounded(3),
                               fragments[random.bounded(fragments.size())]);
            const ScriptAnalysis analysis = analyseScript({script, {"lock:a"}, {"x"}});
            if (analysis.model->syntaxError())
                continue;
            ++compiledCount;
            QVERIFY2(analysis.model->tree().isComplete, script);
            QVERIFY2(i % 10 != 0 || ScriptTracer().instrumentScript(script) != script, script);
        }
        QCOMPARE_GT(compiledCount, 100);
        for (const char* nestingPrefix : {"(", "{", "do ", "not ", "a.", "local a "})
            QCOMPARE(collectFindingIds({"x = " + QByteArray(nestingPrefix).repeated(20'000)}), "syntax");
    }

    void completionsAreOrderedByFrequency()
    {
        QCOMPARE(lua::findCompletions("return redis.").candidates.first(2),
                 QByteArrayList({"redis.call", "redis.pcall"}));
        QCOMPARE(lua::findCompletions("redis.call('hincrb").candidates, QByteArrayList({"hincrby", "hincrbyfloat"}));
        QCOMPARE(lua::getCallTip("redis.call('pexpire', "), "PEXPIRE key milliseconds");
    }

    void completesLocalsAndAliases()
    {
        const QByteArray scriptPrefix =
            "local rcall, r = redis.call, redis\nlocal function f(rate) end\nfor i, row in ipairs({}) do\n";
        QCOMPARE(lua::findCompletions(scriptPrefix + "x = r").candidates.first(4),
                 QByteArrayList({"row", "r", "rcall", "repeat"}));
        QCOMPARE(lua::findCompletions(scriptPrefix + "rcall('HINCRBYF").candidates, QByteArrayList{"HINCRBYFLOAT"});
        QCOMPARE(lua::findCompletions(scriptPrefix + "r.pc").candidates, QByteArrayList{"r.pcall"});
        QVERIFY(!lua::findCompletions(scriptPrefix + "f('HIN").isCommand);
        QCOMPARE(lua::getCallTip(scriptPrefix + "rcall('zincrby',\n  KEYS[1], "), "ZINCRBY key increment member");
        QCOMPARE(lua::getCallTip("server.call('get'"), "GET key");
    }

    void dedentPreservesLongStrings()
    {
        QCOMPARE(lua::removeCommonIndent("\n    if x then\r\n\n      y()\n    end\n  "),
                 "\nif x then\r\n\n  y()\nend\n  ");
        QCOMPARE(lua::removeCommonIndent("  x = [[\n  a]]"), "  x = [[\n  a]]");
    }
};

LOCKSCOPE_TEST(LintTest)

} // namespace lockscope::test

#include "LintTest.moc"
