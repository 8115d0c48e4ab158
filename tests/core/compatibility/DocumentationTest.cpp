#include "core/base/Files.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QDir>
#include <QRegularExpression>

namespace lockscope::test {

class DocumentationTest : public QObject {
    Q_OBJECT

    static QStringList findCaptures(const QString& pattern, const QString& text)
    {
        QStringList captures;
        for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
            captures += match.captured(1);
        return captures;
    }

private slots:
    void manPageListsEveryCommandAndOption()
    {
        const QString page =
            readTextFile(getSourcePath("resources/packaging/lockscope-cli.1")).value().replace('\\', "");
        const QStringList commands = findCaptures("^  ([a-z]+) ", runCli({"--help"}).stdoutData);
        QCOMPARE(findCaptures(R"(^\.SS (\w+))", page), commands);
        for (const QString& command : commands) {
            for (const QString& option : findCaptures("^  (--[a-z-]+)", runCli({command, "--help"}).stdoutData))
                QVERIFY2(page.contains(option), qPrintable(command + u' ' + option));
        }
    }

    void everyRelativeLinkResolves()
    {
        QFileInfoList pages = QDir(getSourcePath("docs")).entryInfoList({"*.md"});
        pages += QFileInfo(getSourcePath("README.md"));
        for (const QFileInfo& page : std::as_const(pages)) {
            for (const QString& link : findCaptures(R"(\]\(([\w./#-]+)\))", readTextFile(page.filePath()).value())) {
                const QString path =
                    link.startsWith(u'#') ? page.filePath() : page.dir().filePath(link.section(u'#', 0, 0));
                QStringList anchors = findCaptures("^#+ (.*)", readTextFile(path).value_or(QByteArray()).toLower());
                anchors.replaceInStrings(QRegularExpression(R"([^\w -])"), "").replaceInStrings(" ", "-");
                QVERIFY2(QFile::exists(path) && (!link.contains(u'#') || anchors.contains(link.section(u'#', 1))),
                         qPrintable(page.fileName() + ": " + link));
            }
        }
    }
};

LOCKSCOPE_TEST(DocumentationTest)

} // namespace lockscope::test

#include "DocumentationTest.moc"
