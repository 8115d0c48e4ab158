#include "ui/connections/ProfileForm.h"

#include "core/base/Tr.h"
#include "ui/common/Dialogs.h"
#include "ui/common/SecondsBox.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/connections/PlaceholderForm.h"
#include "ui/connections/Swatch.h"
#include "ui/connections/UrlEdit.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QStyle>

namespace lockscope {
namespace {

void addField(QFormLayout* form, const QString& label, QWidget* field)
{
    field->setAccessibleName(stripMnemonic(label));
    form->addRow(label, field);
}

} // namespace

ProfileForm::ProfileForm(const Profile& initialProfile, const QList<Address>& unreachableAddresses)
    : m_draft(ProfileDraft::fromProfile(initialProfile))
    , m_urlEdit(new UrlEdit)
{
    setAccessibleName(Tr::tr("Connection settings"));
    addServerPage();
    addTlsPage();
    addNetworkPage(unreachableAddresses);
    emit draftReplaced();
    if (!unreachableAddresses.isEmpty())
        setCurrentIndex(count() - 1);
}

void ProfileForm::setSafetyFlag(Profile::SafetyFlag flag, bool isSet)
{
    findChild<QCheckBox*>(flag == &Profile::isProduction ? "production" : "noTrace")->setChecked(isSet);
}

QFormLayout* ProfileForm::addPage(const QString& title)
{
    auto* page = new QWidget;
    addTab(page, title);
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 12, 0, 0);
    return form;
}

void ProfileForm::addServerPage()
{
    QLineEdit* passwordEdit = createBytesField("password", m_draft.sharedSettings.password, {});
    passwordEdit->setEchoMode(QLineEdit::Password);
    connect(this, &ProfileForm::draftReplaced, passwordEdit, [this, passwordEdit] {
        passwordEdit->setPlaceholderText(!m_draft.passwordsByLogin.isEmpty() ? Tr::tr("Each URL keeps its own password")
                                         : m_draft.sharedSettings.isPasswordMissing ? Tr::tr("Prompt when connecting")
                                                                                    : Tr::tr("None"));
    });

    QFormLayout* form = addPage(Tr::tr("Server"));
    m_placeholderForm = new PlaceholderForm(form, 1);
    form->addRow(Tr::tr("&URLs"), createUrlsField());
    form->parentWidget()->setFocusProxy(m_urlEdit);
    form->addRow(QString(),
                 createFlagField("redlock", m_draft.profile.isRedlock, Tr::tr("These URLs are one &Redlock set")));
    addField(form, Tr::tr("Us&er"), createBytesField("user", m_draft.sharedSettings.user, "default"));
    addField(form, Tr::tr("&Password"), passwordEdit);
    addField(form, Tr::tr("&Name"), createTextField("name", m_draft.profile.name, Tr::tr("Enter a name to save it")));
    addField(form, Tr::tr("Co&lour"), createColorField());
    form->addRow(QString(), createFlagField("production", m_draft.profile.isProduction,
                                            Tr::tr("Pr&oduction: writing asks for the name first")));
    form->addRow(QString(), createFlagField("noTrace", m_draft.profile.isTraceForbidden,
                                            Tr::tr("Forbid tracing: never send MONITOR")));
}

void ProfileForm::addTlsPage()
{
    TlsOptions& tls = m_draft.sharedSettings.tls;
    QFormLayout* form = addPage(Tr::tr("TLS"));
    form->addRow(
        createParagraphLabel(Tr::tr("For URLs that begin with rediss://. The files are in PEM format."), "muted"));
    addField(form, Tr::tr("&Authority (CA)"),
             createFileField("caFile", tls.caFile, Tr::tr("The system's authorities")));
    addField(form, Tr::tr("C&lient certificate"),
             createFileField("certificateFile", tls.certificateFile, Tr::tr("None")));
    addField(form, Tr::tr("Client &key"), createFileField("keyFile", tls.keyFile, Tr::tr("In the certificate's file")));
    addField(form, Tr::tr("Server &name (SNI)"),
             createTextField("serverName", tls.serverName, Tr::tr("The URL's host")));
    form->addRow(QString(),
                 createFlagField("verifies", tls.shouldVerifyPeer, Tr::tr("&Verify the server's certificate")));
}

void ProfileForm::addNetworkPage(const QList<Address>& unreachableAddresses)
{
    auto* addressMapEdit = new QPlainTextEdit(m_draft.addressMap);
    addressMapEdit->setObjectName("addressMap");
    addressMapEdit->setFont(getMonospaceFont());
    addressMapEdit->setTabChangesFocus(true);
    addressMapEdit->setFixedHeight(m_urlEdit->minimumHeight());
    addressMapEdit->setPlaceholderText(
        Tr::tr("announced=reachable, one per line, such as 10.0.0.5:6379=localhost:7001"));
    connect(addressMapEdit, &QPlainTextEdit::textChanged, this,
            [this, addressMapEdit] { m_draft.addressMap = addressMapEdit->toPlainText(); });
    for (const Address& address : unreachableAddresses) {
        if (!m_draft.sharedSettings.addressMap.contains(address.toString()))
            addressMapEdit->appendPlainText(address.toString() + u'=' + address.toString());
    }
    QLineEdit* sentinelPasswordEdit = createBytesField("sentinelPassword", m_draft.sharedSettings.sentinel.password,
                                                       Tr::tr("The servers' credentials, or none"));
    sentinelPasswordEdit->setEchoMode(QLineEdit::Password);

    QFormLayout* form = addPage(Tr::tr("Network"));
    addField(form, Tr::tr("SS&H tunnel"),
             createTextField("sshHost", m_draft.sharedSettings.sshHost, Tr::tr("None, or user@bastion")));
    addField(form, Tr::tr("Address &map"), addressMapEdit);
    form->addRow(QString(), createFlagField("thisNodeOnly", m_draft.sharedSettings.isThisNodeOnly,
                                            Tr::tr("This node &only: not the rest of its Cluster, nor its replicas")));
    form->addRow(
        QString(),
        createParagraphLabel(
            Tr::tr("Otherwise the password also goes to each node that the server announces. Test lists them."),
            "muted"));
    addField(form, Tr::tr("Sentinel &password"), sentinelPasswordEdit);
    addField(form, Tr::tr("Connect t&imeout"),
             createSecondsField("connectTimeout", m_draft.sharedSettings.connectTimeout));
    addField(form, Tr::tr("&Reply timeout"), createSecondsField("replyTimeout", m_draft.sharedSettings.replyTimeout));
}

QWidget* ProfileForm::createUrlsField()
{
    m_urlEdit->setObjectName("urls");
    m_urlEdit->setAccessibleName(stripMnemonic(Tr::tr("&URLs")));
    m_urlEdit->setPlaceholderText(
        Tr::tr("Paste a URL, application.yml, .env, an Azure connection string or a redis-cli line"));
    m_urlEdit->setPlainText(m_draft.urls);
    connect(m_urlEdit, &UrlEdit::textChanged, this, [this] { m_draft.urls = m_urlEdit->toPlainText(); });
    connect(m_urlEdit, &UrlEdit::editingFinished, this, &ProfileForm::importUrls);
    connect(m_urlEdit, &UrlEdit::fileReceived, this, &ProfileForm::importFile);
    connect(m_placeholderForm, &PlaceholderForm::connectionSelected, this,
            [this](int index) { updateFromDraft(m_draft.selectConnection(index)); });
    connect(m_placeholderForm, &PlaceholderForm::placeholderEdited, this,
            [this](const QString& name, const QString& value) {
                updateFromDraft(m_draft.setPlaceholderValue(name, value));
            });

    auto* openButton = new QPushButton(Tr::tr("Open a &file…"));
    openButton->setObjectName("openConnectionFile");
    openButton->setAutoDefault(false);
    connect(openButton, &QPushButton::clicked, this, &ProfileForm::promptForImportFile);

    auto* field = new QWidget;
    field->setFocusProxy(m_urlEdit);
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* rowLayout = new QHBoxLayout(field);
    rowLayout->setContentsMargins({});
    rowLayout->addWidget(m_urlEdit, 1);
    rowLayout->addWidget(openButton, 0, Qt::AlignTop);
    return field;
}

/// Parses the URL field, and moves any password in it to the masked password field.
void ProfileForm::importUrls()
{
    if (m_draft.importedText && m_draft.importedText->urls == m_draft.urls)
        return;
    if (!m_draft.urls.trimmed().isEmpty())
        return updateFromDraft(m_draft.importUrls());
    m_draft.importedText.reset();
    updateFromDraft({});
}

void ProfileForm::promptForImportFile()
{
    promptForFile(m_urlEdit, {}, [this](const QString& path) { importFile(path); });
    for (QFileDialog* dialog : m_urlEdit->findChildren<QFileDialog*>())
        dialog->setFilter(dialog->filter() | QDir::Hidden); // Lists hidden files such as .env.
}

void ProfileForm::importFile(const QString& path)
{
    const Result<void> importResult =
        readConnectionFile(path).and_then([this](const QString& text) { return m_draft.importText(text); });
    updateFromDraft(importResult.transform_error(
        [&path](const Error& error) { return Error{error.kind, QFileInfo(path).fileName() + ": " + error.message}; }));
}

void ProfileForm::updateFromDraft(const Result<void>& importResult)
{
    if (m_draft.urls != m_urlEdit->toPlainText()) {
        m_urlEdit->setPlainText(QString(m_draft.urls));
        m_urlEdit->moveCursor(QTextCursor::End);
    }
    emit draftReplaced();
    m_placeholderForm->updateRows(m_draft.importedText);
    emit urlsParsed(importResult ? QString() : importResult.error().message);
    if (!importResult || !m_draft.importedText)
        return;
    const ParsedConnection& connection = m_draft.importedText->getSelectedConnection();
    const QString headline =
        connection.endpoints ? connection.formatUsedSettings() : connection.endpoints.error().message;
    QStringList notices = connection.getNotices();
    if (!m_draft.importedText->parseResult.defaultIndex)
        notices.prepend(Tr::tr("The text has several connections. Choose one under Connection."));
    emit textImported(headline, notices.join(u'\n'));
}

QLineEdit* ProfileForm::createTextField(const char* name, QString& value, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::textChanged, this, [&value](const QString& text) { value = text.trimmed(); });
    connect(this, &ProfileForm::draftReplaced, field, [field, &value] { field->setText(value); });
    return field;
}

QLineEdit* ProfileForm::createBytesField(const char* name, QByteArray& value, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::textChanged, this, [&value](const QString& text) { value = text.toUtf8(); });
    connect(this, &ProfileForm::draftReplaced, field, [field, &value] {
        const QSignalBlocker signalBlocker(field);
        field->setText(QString::fromUtf8(value));
    });
    return field;
}

QLineEdit* ProfileForm::createFileField(const char* name, QString& path, const QString& placeholder)
{
    QLineEdit* field = createTextField(name, path, placeholder);
    QAction* browseAction =
        field->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    browseAction->setText(Tr::tr("Choose a file"));
    connect(browseAction, &QAction::triggered, field, [field] {
        promptForFile(field, {.initialPath = field->text()}, std::bind_front(&QLineEdit::setText, field));
    });
    return field;
}

QCheckBox* ProfileForm::createFlagField(const char* name, bool& value, const QString& text)
{
    auto* field = new QCheckBox(text);
    field->setObjectName(name);
    connect(field, &QCheckBox::toggled, this, [&value](bool isChecked) { value = isChecked; });
    connect(this, &ProfileForm::draftReplaced, field, [field, &value] { field->setChecked(value); });
    return field;
}

QWidget* ProfileForm::createSecondsField(const char* name, Millis& value)
{
    auto* field = new SecondsBox(value, 10min);
    field->setObjectName(name);
    connect(field, &QDoubleSpinBox::valueChanged, this, [field, &value] { value = field->getDuration(); });
    return field;
}

QWidget* ProfileForm::createColorField()
{
    // These colors are user labels, not semantic colors, so they are the same in the light and dark themes.
    const QList<std::pair<QString, QString>> colors{{Tr::tr("None"), ""},          {Tr::tr("Red"), "#d83b3b"},
                                                    {Tr::tr("Orange"), "#e8862a"}, {Tr::tr("Yellow"), "#d4b012"},
                                                    {Tr::tr("Green"), "#2f9e57"},  {Tr::tr("Blue"), "#3b7ddd"},
                                                    {Tr::tr("Purple"), "#9160d8"}};
    auto* field = new QComboBox;
    field->setObjectName("colour");
    field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const auto& [name, color] : colors)
        field->addItem(createSwatchIcon(color), name, color);
    field->setCurrentIndex(std::max(0, field->findData(m_draft.profile.color)));
    connect(field, &QComboBox::currentIndexChanged, this,
            [this, field] { m_draft.profile.color = field->currentData().toString(); });
    return field;
}

} // namespace lockscope
