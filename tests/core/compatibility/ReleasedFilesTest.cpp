#include "core/deployment/profiles/ProfileStore.h"
#include "core/lab/LabFile.h"
#include "core/lessons/Course.h"
#include "core/lessons/LessonProgress.h"
#include "core/lessons/grading/Submission.h"
#include "core/locks/alert/AlertLog.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/locks/release/Journal.h"
#include "core/script/store/WorkbenchStore.h"
#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/Cli.h"
#include "tests/support/TestRunner.h"

#include <ranges>

namespace lockscope::test {

/// Checks that the current version loads the files of a released version without data loss.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

    static void verifyStagingProfile(const Profile& profile)
    {
        QCOMPARE(profile.name, "staging");
        QCOMPARE(profile.endpoints, QList({Endpoint{.host = "127.0.0.1", .port = 24611, .isPasswordMissing = true}}));
        QCOMPARE(profile.rules, (LockRules{.locks = {{"job:*", "celery-once"}}, .excludedPatterns = {"lock:stats:*"}}));
        QCOMPARE(
            profile.thresholds,
            (Thresholds{
                .longHeld = 10min, .countRising = 2min, .stalledQueue = 45s, .replicaLag = 2s, .settleTimeout = 1s}));
        QVERIFY(!profile.isProduction);
        QVERIFY(!profile.isRedlock);
    }

private slots:
    void initTestCase() { QVERIFY(copyReleasedFiles("data", getDataPath({}))); }

    void savedConnectionsLoadCompletely()
    {
        QCOMPARE(ProfileStore::openSaved().load().value().size(), 3);
        verifyStagingProfile(ProfileStore::openSaved().find("staging").value());

        const Profile paymentsProfile = ProfileStore::openSaved().find("payments").value();
        QVERIFY(paymentsProfile.isProduction);
        QCOMPARE(paymentsProfile.color, "#e8862a");
        QCOMPARE(paymentsProfile.endpoints.size(), 1);
        const Endpoint& endpoint = paymentsProfile.endpoints.first();
        QCOMPARE(endpoint.toUrl(), "rediss://ops:@127.0.0.1:24612/2");
        QCOMPARE(endpoint.connectTimeout, 7s);
        QCOMPARE(endpoint.replyTimeout, 9s);
        QCOMPARE(endpoint.sshHost, "ada@bastion.example.test");
        QCOMPARE(endpoint.tls, (TlsOptions{.isEnabled = true,
                                           .shouldVerifyPeer = false,
                                           .caFile = "/home/ada/ca.pem",
                                           .certificateFile = "/home/ada/client.pem",
                                           .keyFile = "/home/ada/client-key.pem",
                                           .serverName = "cache.example.test"}));
        QCOMPARE(endpoint.addressMap, (QMap<QString, Address>{{"10.0.0.5:6379", {"127.0.0.1", 24613}}}));
        QVERIFY(endpoint.isThisNodeOnly);

        const Profile redlockProfile = ProfileStore::openSaved().find("quorum").value();
        QVERIFY(redlockProfile.isRedlock);
        QStringList urls;
        std::ranges::transform(redlockProfile.endpoints, std::back_inserter(urls), &Endpoint::toUrl);
        QCOMPARE(urls,
                 QStringList({"redis://127.0.0.1:24614", "redis+sentinel://127.0.0.1:24615,127.0.0.1:24616/mymaster/1",
                              "unix:///run/redis/locks.sock"}));
    }

    void lastConnectionLoadsCompletely()
    {
        const QList<Profile> profiles = ProfileStore::openLastUsed().load().value();
        QCOMPARE(profiles.size(), 1);
        verifyStagingProfile(profiles.first());
    }

    void journalLoadsCompletely()
    {
        const JournalContents contents = readJournal().value();
        QCOMPARE(contents.corruptLineCount + contents.newerLineCount, 0);
        QCOMPARE(contents.entries.size(), 8);

        // Serializing the entries again reproduces every field of each line, which shows that parsing lost none.
        QJsonArray serializedLines;
        for (const JournalEntry& entry : contents.entries) {
            for (QJsonObject line : {intentToJson(entry), outcomeToJson(entry)}) {
                line["version"] = 1;
                serializedLines.append(line);
            }
        }
        QFile file(getReleasedPath("data/journal.jsonl"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(CompatibilityTolerance().findFirstMismatch(parseJsonLines(file.readAll()), serializedLines),
                 QString());

        const ScriptCall restore = buildRestoreCall(contents.entries.at(4)).value();
        QCOMPARE(restore.keys, QByteArrayList{"lock:\xff"});
        VERIFY_CONTAINS(restore.argv, "\x01\xfetoken-0123456789");
    }

    void workbenchStateLoadsCompletely()
    {
        const ScriptCall getCall{"return redis.call('get', KEYS[1])\n", {"lock:\xff"}, {"extra"}};
        const ScriptCall echoCall{"return ARGV[1]", {}, {"hello"}};
        const WorkbenchStore store(getDataPath("workbench"));
        QCOMPARE(store.errorMessage(), QString());

        const auto toTuple = [](const EditorTabState& tab) {
            return std::tuple(tab.title, tab.path, tab.call, tab.isModified, tab.isReadOnly);
        };
        QCOMPARE(store.tabStates().size(), 3);
        QCOMPARE(store.tabStates().at(0).call.keys, QByteArrayList({"{u}name", "{u}age"}));
        QCOMPARE_EQ(toTuple(store.tabStates().at(1)),
                    toTuple({"peek.lua", "/home/ada/peek.lua", getCall, false, false}));
        QCOMPARE_EQ(toTuple(store.tabStates().at(2)), toTuple({"Untitled 1", {}, echoCall, true, true}));
        QCOMPARE(store.bindSavedArguments("/home/ada/peek.lua", getCall.script), getCall);

        QCOMPARE(store.history().size(), 2);
        const RunHistoryEntry& latestRun = store.history().first();
        QCOMPARE(latestRun.time, QDateTime::fromString("2026-12-26T05:15:24Z", Qt::ISODate));
        QCOMPARE(latestRun.call, echoCall);
        QCOMPARE(latestRun.replyPreview, "\"hello\"");
        QVERIFY(latestRun.isReadOnly);
        QCOMPARE(store.history().last().call, getCall);
    }

    void lessonProgressLoadsCompletely()
    {
        const LessonProgress progress(getDataPath("lessons.json"));
        QCOMPARE(progress.errorMessage(), QString());
        QCOMPARE(progress.directories(), QStringList("/home/ada/course"));
        const Lesson firstLesson = loadBundledCourses().first().lessons.first();
        QVERIFY(progress.isCompleted(firstLesson, 0));
        QCOMPARE(progress.listRemainingParts(firstLesson).size(), firstLesson.getPartCount() - 1);
    }

    void findingsLogLoadsCompletely()
    {
        QVERIFY(QFile::copy(getReleasedPath("data/findings.jsonl", lastVersion1Release), AlertLog::getPath()));
        AlertLog log;
        const auto alerts =
            awaitCallback<Result<QList<Alert>>>([&](const auto& callback) { log.readAlerts(callback); });
        QStringList rows;
        for (const Alert& alert : alerts.value()) {
            rows += QStringList{getEventName(alert.kind),
                                QString::number(alert.epochMs),
                                alert.connectionName,
                                alert.subject.toPercentEncoding(":"),
                                QString::number(alert.database),
                                alert.findingId,
                                alert.message,
                                alert.isMuted ? "muted" : "unmuted"}
                        .join(u'|');
        }
        QCOMPARE(rows, QStringList({"gone|1800000002000|payments|order:42|0|released|Released.|muted",
                                    "node-down|1800000001000|staging|10.0.0.5:6379|0||연결이 거부되었습니다.|unmuted",
                                    "finding|1800000000000|staging|lock:%FF|3|no-expiry|It has no expiry.|unmuted"}));
    }

    void formatFilesLoadCompletely()
    {
        const FormatFiles files = readFormatFiles({getReleasedPath("formats", lastVersion1Release)});
        QCOMPARE(files.errors, QStringList());
        QCOMPARE(files.definitions.size(), 2);
        const FormatVariant& recordVariant = files.definitions.first().variants.first();
        QCOMPARE(files.definitions.first().id, "billing-run");
        QCOMPARE(recordVariant.storage, FormatVariant::Storage::Record);
        QCOMPARE(recordVariant.ownerField + recordVariant.countField + recordVariant.sinceField,
                 QByteArrayList({"worker", "depth", "started"}));
        QVERIFY(recordVariant.matchesKey("billing:7:guard"));
        QVERIFY(recordVariant.wake.value().countsWaiters);
        const FormatVariant& generatedVariant = files.definitions.last().variants.first();
        QCOMPARE(generatedVariant.storage, FormatVariant::Storage::String);
        QVERIFY(generatedVariant.matchesKey("export:18:guard"));
        QVERIFY(!generatedVariant.matchesKey("billing:7:guard"));
    }

    void labFileLoadsCompletely()
    {
        const lab::Experiment experiment =
            lab::readLabFile(getReleasedPath("data/lab.json", lastVersion1Release)).value();
        QCOMPARE(experiment.code, "-- 잠금\nfunction acquire(me) return redis.call('SETNX', 'lock', me) == 1 end\n");
        QCOMPARE(experiment.scenario.clientCount, 3);
        QCOMPARE(experiment.scenario.allowsReentry, true);
        QCOMPARE(lab::getIds(experiment.scenario.faults), QStringList({"crash", "failover"}));
        QCOMPARE(lab::getIds(experiment.scenario.ignoredViolations), QStringList({"overlap", "stuck"}));
    }

    void releasedScriptTestCasesPass()
    {
        const CliResult run = runCli({"check", "--json", getReleasedPath("project", lastVersion1Release)});
        QCOMPARE(run.exitCode, 0);
        const QJsonValue file = run.parseJson().value("files")[0];
        QCOMPARE(file["cases"].toArray().size(), 2);
        QCOMPARE(file["cases"][0]["name"].toString(), "leaves another's lock");
        QCOMPARE(file["unreached_lines"], QJsonValue(QJsonArray()));
    }

    void learnerSubmissionLoadsCompletely()
    {
        const Submission submission =
            Submission::readFromFile(getReleasedPath("learner-answers.json", lastVersion1Release)).value();
        QCOMPARE(submission.learnerName, "김 Ada");
        QCOMPARE(submission.answers.size(), 2);
        const Answer& firstAnswer = submission.answers.first();
        QCOMPARE(firstAnswer.lessonName, "6-compare-and-delete");
        QCOMPARE(firstAnswer.title, "Compare and delete");
        QCOMPARE(firstAnswer.partIndex, 2);
        QCOMPARE(firstAnswer.text, "return redis.call('del', KEYS[1])\n");
        QCOMPARE(firstAnswer.isAssisted, true);
        QCOMPARE(submission.answers.last().text, "return '\xff'");
        QCOMPARE(submission.answers.last().isAssisted, false);
    }

    void customCourseLoadsCompletely()
    {
        const Course course = readCourse(getReleasedPath("course"));
        QCOMPARE(course.errorMessages, QStringList());
        QCOMPARE(course.lessons.size(), 3);
        QCOMPARE(std::get<DrillLesson>(course.lessons.at(0).content).cases.size(), 5);
        const auto& race = std::get<RaceLesson>(course.lessons.at(1).content);
        QVERIFY(!race.brokenRace.steps.isEmpty());
        VERIFY_CONTAINS(race.fixedRace.scriptNames.values(), "unlock.lua");
        QCOMPARE(std::get<ScriptLesson>(course.lessons.at(2).content).steps.size(), 3);

        for (const Lesson& lesson : course.lessons) {
            QFile source(QDir(lesson.id).filePath("lesson.json"));
            QVERIFY(source.open(QIODevice::ReadOnly));
            const auto isKorean = [](const LocalizedText& text) { return text.translations.contains("ko"); };
            QSet<QString> loadedTexts;
            for (const LocalizedText& text : lesson.allTexts | std::views::filter(isKorean))
                loadedTexts += text.translations.value("ko");
            static const QRegularExpression koreanTextPattern("\"ko\": *(\"(?:[^\"\\\\]|\\\\.)*\")");
            QSet<QString> expectedTexts;
            for (const QRegularExpressionMatch& match :
                 koreanTextPattern.globalMatch(QString::fromUtf8(source.readAll())))
                expectedTexts += QJsonDocument::fromJson('[' + match.captured(1).toUtf8() + ']')[0].toString();
            QCOMPARE(loadedTexts, expectedTexts);
        }
    }
};

LOCKSCOPE_TEST(ReleasedFilesTest)

} // namespace lockscope::test

#include "ReleasedFilesTest.moc"
