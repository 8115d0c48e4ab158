#include "core/base/Settings.h"

#include "tests/support/TestRunner.h"

#include <QDateTime>
#include <QFile>

namespace lockscope::test {

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QFile::remove(getSettingsPath()); }

    void getSettingRereadsFileOnlyAfterModification()
    {
        QVERIFY(saveSetting("view/language", "en"));
        QCOMPARE(getSetting("view/language"), "en");

        QFile file(getSettingsPath());
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        const QDateTime modificationTime = file.fileTime(QFile::FileModificationTime);
        const QByteArray contents = file.readAll().replace("\"en\"", "\"ko\"");
        QVERIFY(file.seek(0));
        QCOMPARE(file.write(contents), contents.size());
        QVERIFY(file.setFileTime(modificationTime, QFile::FileModificationTime));
        QCOMPARE(getSetting("view/language"), "en");

        QVERIFY(file.setFileTime(modificationTime.addSecs(1), QFile::FileModificationTime));
        QCOMPARE(getSetting("view/language"), "ko");

        QVERIFY(file.remove());
        QCOMPARE(getSetting("view/language"), "");
    }
};

LOCKSCOPE_TEST(SettingsTest)

} // namespace lockscope::test

#include "SettingsTest.moc"
