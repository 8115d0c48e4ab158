#include "ui/locks/FormatEditorDialog.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/locks/formats/declarative/FormatGenerator.h"
#include "core/locks/inspect/FormatPreview.h"
#include "core/session/Session.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace lockscope {
namespace {

constexpr Millis editDebounceDelay = 400ms;

ReadOnlyTable::Cell createMatchStatusCell(const FormatPreview::Row& row)
{
    switch (row.status) {
        using enum FormatPreview::Row::MatchStatus;
    case Held:
        return {row.currentFormat.isEmpty() ? Tr::tr("Held")
                                            : Tr::tr("Held. Current format: %1").arg(row.currentFormat),
                getTheme().good};
    case Free:
        return {Tr::tr("Free"), getTheme().muted};
    case Mismatch:
        return {Tr::tr("Does not match"), getTheme().muted};
    case Unreadable:
        return {Tr::tr("Could not be read"), getTheme().warning};
    }
    std::unreachable();
}

} // namespace

FormatEditorDialog::FormatEditorDialog(Session& session, const QByteArray& key, QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_keyEdit(new QLineEdit(toDisplayText(key)))
    , m_valueLabel(createParagraphLabel({}, "muted"))
    , m_releaseComboBox(new QComboBox)
    , m_jsonEdit(new QPlainTextEdit)
    , m_statusBanner(new Banner)
    , m_matchTable(new ReadOnlyTable(3, 0))
    , m_directoryComboBox(new QComboBox)
{
    setObjectName("teachDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Teach Lockscope this lock"));
    m_keyEdit->setObjectName("example");
    m_keyEdit->setFont(getMonospaceFont());
    m_keyEdit->setPlaceholderText(Tr::tr("The key of one such lock, preferably while it is held"));
    m_jsonEdit->setObjectName("file");
    m_jsonEdit->setAccessibleName(Tr::tr("File"));
    m_jsonEdit->setFont(getMonospaceFont());
    m_jsonEdit->setTabChangesFocus(true);
    m_matchTable->setObjectName("matches");
    m_matchTable->setAccessibleName(Tr::tr("Keys that would match"));
    m_directoryComboBox->addItems(getFormatDirectories());
    m_directoryComboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* tabs = new QTabWidget;
    tabs->addTab(createForm(), Tr::tr("Common fields"));
    tabs->addTab(m_jsonEdit, Tr::tr("File"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    m_saveButton = buttons->button(QDialogButtonBox::Save);
    m_saveButton->setObjectName("save");
    setRole(m_saveButton, "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &FormatEditorDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* headerLayout = new QFormLayout;
    headerLayout->addRow(Tr::tr("&Example"), m_keyEdit);
    headerLayout->addRow(QString(), m_valueLabel);
    auto* footerLayout = new QFormLayout;
    footerLayout->addRow(Tr::tr("Save &in"), m_directoryComboBox);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(headerLayout);
    layout->addWidget(tabs);
    layout->addWidget(m_statusBanner);
    layout->addWidget(m_matchTable, 1);
    layout->addLayout(footerLayout);
    layout->addWidget(buttons);
    resize(QSize(48, 45) * fontMetrics().height());

    for (QTimer* timer : {&m_keyDebounceTimer, &m_jsonDebounceTimer}) {
        timer->setSingleShot(true);
        timer->setInterval(editDebounceDelay);
    }
    m_keyDebounceTimer.callOnTimeout(this, &FormatEditorDialog::readEnteredKey);
    m_jsonDebounceTimer.callOnTimeout(this, &FormatEditorDialog::startPreview);
    connect(m_keyEdit, &QLineEdit::textEdited, this, [this] {
        m_saveButton->setEnabled(false);
        m_keyDebounceTimer.start();
    });
    connect(m_jsonEdit, &QPlainTextEdit::textChanged, this, &FormatEditorDialog::onJsonChanged);
    connect(&session, &Session::deploymentChanged, this, [this] { delete this; });
    onJsonChanged();
    readEnteredKey();
}

QWidget* FormatEditorDialog::createForm()
{
    auto* page = new QWidget;
    m_form = new QFormLayout(page);
    addField("id", Tr::tr("&Name"), "billing-job");
    addField("key", Tr::tr("&Keys"), "billing:*:guard");
    m_releaseComboBox->setObjectName("release");
    m_releaseComboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const QString& releaseMethod : getReleaseNames())
        m_releaseComboBox->addItem(describeRelease(releaseMethod), releaseMethod);
    connect(m_releaseComboBox, &QComboBox::activated, this,
            [this] { setDraft(changeRelease(getDraft(), m_releaseComboBox->currentData().toString())); });
    m_form->addRow(Tr::tr("S&tored as"), m_releaseComboBox);

    const QString valuePlaceholder = Tr::tr("Any value. Or a pattern: <uuid>, <hex:32>, <number>, worker-*");
    addField("field", Tr::tr("&Fields look like"), "*");
    addField("value", Tr::tr("&Values look like"), valuePlaceholder);
    addField("owner_field", Tr::tr("Field of the &owner"), {});
    addField("held_field", Tr::tr("Field that is 0 when f&ree"), {});
    addField("count_field", Tr::tr("Field of the co&unt"), Tr::tr("None"));
    addField("since_field", Tr::tr("Field of the ti&me taken"), Tr::tr("None"));
    return page;
}

void FormatEditorDialog::addField(const QString& name, const QString& label, const QString& placeholder)
{
    auto* field = m_fieldEdits[name] = new QLineEdit;
    field->setObjectName(name);
    field->setFont(getMonospaceFont());
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::textEdited, this, [this, name](const QString& text) {
        QJsonObject editedDraft = getDraft();
        editedDraft.insert(name, text.trimmed().isEmpty() ? QJsonValue(QJsonValue::Undefined) : text.trimmed());
        setDraft(editedDraft);
    });
    m_form->addRow(label, field);
}

QJsonObject FormatEditorDialog::getDraft() const
{
    return QJsonDocument::fromJson(m_jsonEdit->toPlainText().toUtf8()).object();
}

void FormatEditorDialog::setDraft(const QJsonObject& definition)
{
    m_jsonEdit->setPlainText(QString::fromUtf8(QJsonDocument(definition).toJson()));
}

void FormatEditorDialog::readEnteredKey()
{
    delete std::exchange(m_readContext, new QObject(this));
    if (const QByteArray key = fromDisplayText(m_keyEdit->text().trimmed()); !key.isEmpty())
        readExampleKey(*m_session.deployment(), key, m_readContext,
                       std::bind_front(&FormatEditorDialog::createDraftFromKey, this));
}

void FormatEditorDialog::createDraftFromKey(const KeyReadResult& readResult)
{
    const KeySnapshot snapshot = readResult.getSnapshot() ? *readResult.getSnapshot() : KeySnapshot{readResult.key};
    const bool isSupportedType = snapshot.type == KeyType::String || snapshot.type == KeyType::Hash;
    m_valueLabel->setText(readResult.getError()   ? Tr::tr("Cannot read the key: %1").arg(readResult.getError()->detail)
                          : readResult.isAbsent() ? Tr::tr("The key does not exist now, so only its name is used.")
                          : isSupportedType       ? formatStoredValue(snapshot, 160)
                                                  : Tr::tr("Only a lock that is a string or a hash can be described."));
    setDraft(generateFormatDraft(snapshot));
}

void FormatEditorDialog::onJsonChanged()
{
    const QJsonObject json = getDraft();
    const QString releaseMethod = json["release"].toString("string").toLower();
    // Disable the form while the text is invalid JSON, because a form edit would overwrite the text.
    m_form->parentWidget()->setEnabled(!json.isEmpty());
    m_releaseComboBox->setCurrentIndex(m_releaseComboBox->findData(releaseMethod));
    const QStringList visibleFields = QStringList{"id", "key"} + getStorageFields(releaseMethod);
    for (const auto& [name, field] : getKeyValuePairs(m_fieldEdits)) {
        const QString text = json[name].toVariant().toStringList().join(", ");
        if (text != field->text().trimmed())
            field->setText(text);
        field->setReadOnly(json[name].isArray());
        m_form->setRowVisible(field, visibleFields.contains(name));
    }
    m_saveButton->setEnabled(false);
    m_jsonDebounceTimer.start();
}

void FormatEditorDialog::startPreview()
{
    delete std::exchange(m_preview, nullptr);
    m_matchTable->setRows({});
    if (m_jsonEdit->toPlainText().isEmpty())
        return m_statusBanner->showMessage(Banner::Tone::Info, Tr::tr("Type a key to start from."));
    const Result<FormatDefinition> definition = parseFormatDefinition(m_jsonEdit->toPlainText().toUtf8());
    if (!definition)
        return m_statusBanner->showMessage(Banner::Tone::Warning, definition.error().message);
    m_preview = new FormatPreview(*m_session.deployment(), *definition, this);
    connect(m_preview, &FormatPreview::changed, this, &FormatEditorDialog::showPreview);
    showPreview();
}

void FormatEditorDialog::showPreview()
{
    QList<ReadOnlyTable::Row> rows;
    for (const FormatPreview::Row& row : m_preview->rows())
        rows.append({{.text = formatKey(row.key), .isCode = true},
                     {.text = fontMetrics().elidedText(row.detail, Qt::ElideRight, width() / 4), .isCode = true},
                     createMatchStatusCell(row)});
    m_matchTable->setRows(rows);
    m_statusBanner->showMessage(
        Banner::Tone::Info, m_preview->formatSummary(),
        Tr::tr("Every key listed as held can be force-released. Check that none of them is data."));
    m_saveButton->setEnabled(!m_jsonDebounceTimer.isActive() && !m_keyDebounceTimer.isActive());
}

void FormatEditorDialog::accept()
{
    const Result<QString> path = saveFormat(m_jsonEdit->toPlainText().toUtf8(), m_directoryComboBox->currentText());
    if (!path)
        return showErrorDialog(this, Tr::tr("Not saved"), path.error().message);
    m_session.restartSearch();
    showStatusInfo(parentWidget(), Tr::tr("Saved as %1").arg(*path));
    QDialog::accept();
}

} // namespace lockscope
